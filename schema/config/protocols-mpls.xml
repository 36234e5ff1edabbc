<schema>
  <define name="ldp">
    <container name="ldp" help="Label Distribution Protocol">
      <container name="transport-address" help="Where sessions end">
        <flag name="router-id" help="At the router id, which is the default"/>
        <unsupported names="interface"/>
      </container>
      <leaf name="keepalive-timeout" type="uint" range="15..65535"
            help="Seconds of silence that end a session; 30 by default"/>
      <flag name="explicit-null" help="Have neighbours send label 0, in place of popping the label"/>
      <list name="session" help="The session with one neighbour">
        <key type="ipv4-address" help="Its router id"/>
        <leaf name="authentication-key" type="secret" secret="true" mandatory="true"
              help="Key that signs the session"/>
        <unsupported names="authentication-algorithm authentication-key-chain downstream-on-demand"/>
      </list>
      <list name="interface" help="A unit on which to find neighbours">
        <key type="unit-name" help="Unit name">
          <value name="all" help="Every unit with family mpls"/>
        </key>
        <flag name="disable" help="Leave the unit out"/>
        <leaf name="hello-interval" type="uint" range="1..65535"
              help="Seconds between hellos; 5 by default"/>
        <leaf name="hold-time" type="uint" range="3..65535"
              help="Seconds of silence that lose a neighbour; three hellos by default"/>
        <inert names="link-protection"/>
        <unsupported names="allow-subnet-mismatch transport-address"/>
      </list>
      <inert names="traceoptions log-updown traffic-statistics deaggregate no-deaggregate
                    keepalive-interval session-protection track-igp-metric"/>
      <unsupported names="auto-targeted-session dual-transport egress-policy entropy-label export family
                          graceful-restart igp-synchronization import l2-smart-policy longest-match
                          neighbor next-hop no-forwarding oam p2mp policing preference session-group
                          strict-targeted-hellos targeted-hello"/>
    </container>
  </define>

  <define name="mpls">
    <container name="mpls" help="Label switching">
      <list name="interface" help="A unit that label-switched paths may use">
        <key type="unit-name" help="Unit name">
          <value name="all" help="Every unit with family mpls"/>
        </key>
        <flag name="disable" help="Signal no labels over the unit"/>
        <unsupported names="admin-group srlg static"/>
      </list>
      <inert names="traceoptions log-updown statistics optimize-timer optimize-aggressive no-cspf
                    sensor-based-stats icmp-tunneling ipv6-tunneling"/>
      <unsupported names="admin-group admin-groups disable explicit-null label-range label-switched-path
                          lsp-external-controller no-decrement-ttl no-propagate-ttl oam path path-mtu
                          static-label-switched-path traffic-engineering"/>
    </container>
  </define>
</schema>
