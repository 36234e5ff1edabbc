<schema>
  <container name="routing-options" help="Routing that belongs to no protocol">
    <use name="routing-options"/>
    <leaf name="route-distinguisher-id" type="ipv4-address" fate="unsupported"
          help="Address from which VRFs derive their distinguishers"/>
    <container name="forwarding-table" help="How routes become forwarding entries">
      <inert names="traceoptions indirect-next-hop no-indirect-next-hop ecmp-fast-reroute
                    indirect-next-hop-change-acknowledgements chained-composite-next-hop"/>
      <leaf-list name="export" type="name" ref="policy-options policy-statement"
                 help="Policies that ask for load balancing, which Savin always does"/>
      <unsupported names="unicast-reverse-path dynamic-list-next-hop"/>
    </container>
    <inert names="nonstop-routing options ppm warm-standby"/>
    <unsupported names="bmp confederation dynamic-tunnels logical-system-mux rib-groups srlg
                        source-routing transport-class validation"/>
  </container>

  <under path="routing-instances instance">
    <container name="routing-options" help="Routing that belongs to no protocol">
      <use name="routing-options"/>
      <unsupported names="auto-export multipath"/>
    </container>
  </under>

  <define name="routing-options">
    <list name="rib" help="A routing table">
      <key type="name" help="Table name, such as inet6.0 or NAME.inet6.0"/>
      <use name="static-routes"/>
      <unsupported names="aggregate generate martians maximum-paths maximum-prefixes multipath"/>
    </list>
    <use name="static-routes"/>
    <leaf name="router-id" type="ipv4-address" help="The router's identifier in every protocol"/>
    <container name="autonomous-system" oneline="true" help="The router's autonomous system">
      <leaf name="as-number" keyword="hidden" type="as-number" mandatory="true" help="AS number"/>
      <inert names="asdot-notation"/>
      <unsupported names="independent-domain loops"/>
    </container>
    <inert names="traceoptions"/>
    <unsupported names="access access-internal aggregate flow generate graceful-restart instance-export
                        instance-import interface interface-routes martians maximum-paths maximum-prefixes
                        multicast protect resolution topologies"/>
  </define>

  <define name="static-routes">
    <container name="static" help="Static routes">
      <unsupported names="defaults rib-group"/>
      <list name="route" oneline="true" help="A static route">
        <key type="ip-prefix" help="Destination"/>
        <choice>
          <leaf-list name="next-hop" type="name" help="Address of a neighbour, or a unit"/>
          <flag name="discard" help="Drop packets silently"/>
          <flag name="reject" help="Drop packets and tell their sender"/>
          <leaf name="next-table" type="name"
                help="Look packets up again in this table"/>
        </choice>
        <list name="qualified-next-hop" order="entered" help="A next hop with a rank of its own">
          <key type="name" help="Address of a neighbour, or a unit"/>
          <leaf name="preference" type="uint" range="1..254" help="The lowest wins"/>
          <leaf name="interface" type="unit-name" help="The unit on which the neighbour is"/>
          <unsupported names="bfd-liveness-detection mac-address metric tag"/>
        </list>
        <flag name="resolve" help="Reach the next hop through any route"/>
        <container name="preference" oneline="true" help="Rank among routes to this destination">
          <leaf name="metric-value" keyword="hidden" type="uint" range="1..254" mandatory="true"
                help="The lowest wins; 5 by default"/>
        </container>
        <inert names="install readvertise no-resolve no-retain active"/>
        <unsupported names="as-path bfd-liveness-detection color community lsp-next-hop metric no-install
                            no-readvertise p2mp-lsp-next-hop passive receive retain
                            static-lsp-next-hop tag tag2"/>
      </list>
    </container>
  </define>
</schema>
