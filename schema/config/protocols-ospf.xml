<schema>
  <define name="ospf">
    <container name="ospf" help="OSPF version 2">
      <flag name="disable" help="Turn OSPF off"/>
      <list name="area" help="An area">
        <key type="area-id" help="Area number"/>
        <use name="ospf-area"/>
        <list name="interface" order="entered" help="A unit in this area">
          <key type="unit-name" help="Unit name">
            <value name="all" help="Every unit that is not named elsewhere"/>
          </key>
          <use name="ospf-link"/>
          <container name="authentication" help="What neighbours must know">
            <choice>
              <leaf name="simple-password" type="secret" secret="true" help="A password, sent in clear"/>
              <list name="md5" oneline="true" help="A key that signs each packet">
                <key type="uint" range="1..255" help="Key number"/>
                <leaf name="key" type="secret" secret="true" mandatory="true" help="The key"/>
                <unsupported names="start-time"/>
              </list>
            </choice>
            <unsupported names="keychain multi-active-md5"/>
          </container>
          <use name="ldp-synchronization"/>
        </list>
      </list>
      <use name="ospf-router"/>
    </container>

    <container name="ospf3" help="OSPF version 3, for IPv6">
      <flag name="disable" help="Turn OSPF version 3 off"/>
      <list name="area" help="An area">
        <key type="area-id" help="Area number"/>
        <use name="ospf-area"/>
        <list name="interface" order="entered" help="A unit in this area">
          <key type="unit-name" help="Unit name">
            <value name="all" help="Every unit that is not named elsewhere"/>
          </key>
          <use name="ospf-link"/>
        </list>
      </list>
      <use name="ospf-router"/>
      <unsupported names="realm"/>
    </container>
  </define>

  <define name="ospf-router">
    <leaf name="preference" type="uint" range="1..254" help="Rank of internal routes; 10 by default"/>
    <leaf name="external-preference" type="uint" range="1..254"
          help="Rank of external routes; 150 by default"/>
    <leaf-list name="export" type="name" ref="policy-options policy-statement"
               help="Policies that choose other protocols' routes to advertise"/>
    <use name="reference-bandwidth"/>
    <container name="overload" presence="true" help="Ask other routers to avoid this one">
      <unsupported names="allow-route-leaking as-external intra-area-prefix stub-network timeout"/>
    </container>
    <container name="graceful-restart" help="Changes to routing-options graceful-restart">
      <flag name="disable" help="Do not ask neighbours to wait for this router"/>
      <leaf name="restart-duration" type="uint" range="10..1800"
            help="Seconds for which they are to wait; 180 by default"/>
      <unsupported names="helper-disable no-strict-lsa-checking notify-duration"/>
    </container>
    <inert names="traceoptions backup-spf-options spf-options lsa-refresh-interval
                  traffic-engineering"/>
    <unsupported names="database-protection domain-id domain-vpn-tag import no-nssa-abr no-rfc-1583
                        prefix-export-limit rib-group rib-groups route-type-community sham-link
                        source-packet-routing topology"/>
  </define>

  <define name="ospf-area">
    <choice>
      <container name="stub" presence="true" oneline="true" help="Keep external routes out">
        <use name="ospf-default-metric"/>
        <use name="ospf-summaries"/>
      </container>
      <container name="nssa" presence="true" help="Keep out the external routes of other areas">
        <container name="default-lsa" oneline="true" help="The default route">
          <use name="ospf-default-metric"/>
          <unsupported names="metric-type type-7"/>
        </container>
        <use name="ospf-summaries"/>
        <unsupported names="area-range"/>
      </container>
    </choice>
    <list name="area-range" oneline="true" help="Show other areas one route for all those within it">
      <key type="ip-prefix" help="Prefix"/>
      <choice>
        <flag name="restrict" help="Show them none"/>
        <leaf name="override-metric" type="uint" range="1..16777215" help="Cost of that route"/>
      </choice>
      <unsupported names="exact"/>
    </list>
    <unsupported names="context-identifier inter-area-prefix-export inter-area-prefix-import
                        label-switched-path network-summary-export network-summary-import
                        peer-interface sham-link-remote virtual-link"/>
  </define>

  <define name="ospf-default-metric">
    <leaf name="default-metric" type="uint" range="1..16777215"
          help="Cost of the default route that a border router sends in; 1 by default"/>
  </define>

  <define name="ospf-summaries">
    <choice>
      <flag name="no-summaries" help="Keep the routes of other areas out too"/>
      <flag name="summaries" fate="inert" help="Let them in, which is the default"/>
    </choice>
  </define>

  <define name="ospf-link">
    <flag name="disable" help="Leave the unit out"/>
    <leaf name="interface-type" help="Kind of link; broadcast by default">
      <value name="p2p" help="Two routers, and no designated one"/>
      <value name="nbma" fate="unsupported" help="Many routers without broadcast"/>
      <value name="p2mp" fate="unsupported" help="Point to multipoint"/>
      <value name="p2mp-over-lan" fate="unsupported" help="Point to multipoint on a LAN"/>
    </leaf>
    <container name="passive" presence="true" help="Advertise the unit, but seek no neighbours">
      <unsupported names="traffic-engineering"/>
    </container>
    <leaf name="metric" type="uint" range="1..65535" help="Cost of the link; 1 by default"/>
    <leaf name="priority" type="uint" range="0..255"
          help="Claim to be the designated router; 128 by default"/>
    <leaf name="retransmit-interval" type="uint" range="1..65535"
          help="Seconds before an advertisement is sent again; 5 by default"/>
    <leaf name="transit-delay" type="uint" range="1..3600"
          help="Seconds by which the link ages an advertisement; 1 by default"/>
    <leaf name="hello-interval" type="uint" range="1..255"
          help="Seconds between hellos; 10 by default"/>
    <leaf name="dead-interval" type="uint" range="1..65535"
          help="Seconds of silence that lose a neighbour; four hellos by default"/>
    <use name="bfd"/>
    <inert names="link-protection node-link-protection no-eligible-backup te-metric
                  no-interface-state-traps flood-reduction post-convergence-lfa"/>
    <unsupported names="bandwidth-based-metrics demand-circuit dynamic-neighbors ipsec-sa neighbor
                        poll-interval secondary topology"/>
  </define>

  <define name="reference-bandwidth">
    <leaf name="reference-bandwidth" type="name"
          help="Bits a second, such as 100g, of a link whose cost is 1"/>
  </define>

  <define name="ldp-synchronization">
    <container name="ldp-synchronization" presence="true"
               help="Give the link the highest cost while LDP is not up on it">
      <leaf name="hold-time" type="uint" range="1..10000" help="Most seconds to wait for LDP"/>
      <unsupported names="disable"/>
    </container>
  </define>
</schema>
