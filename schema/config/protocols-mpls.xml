<schema>
  <define name="ldp">
    <container name="ldp" help="Label Distribution Protocol">
      <container name="transport-address" help="Where sessions end">
        <flag name="router-id" help="At the router id, which is the default"/>
        <unsupported names="interface"/>
      </container>
      <leaf name="keepalive-timeout" type="uint" range="15..65535"
            help="Seconds of silence that end a session; 30 by default"/>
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
                    keepalive-interval"/>
      <unsupported names="auto-targeted-session dual-transport egress-policy entropy-label explicit-null
                          export family graceful-restart igp-synchronization import l2-smart-policy
                          longest-match neighbor next-hop no-forwarding oam p2mp policing preference
                          session session-group session-protection strict-targeted-hellos
                          targeted-hello track-igp-metric"/>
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
                    sensor-based-stats"/>
      <unsupported names="admin-group admin-groups disable explicit-null icmp-tunneling ipv6-tunneling label-range
                          label-switched-path lsp-external-controller no-decrement-ttl no-propagate-ttl
                          oam path path-mtu static-label-switched-path traffic-engineering"/>
    </container>
  </define>
</schema>
