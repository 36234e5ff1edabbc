<commands>
  <command name="clear">
    <command name="bgp" help="BGP state">
      <command name="neighbor" rpc="clear-bgp-neighbor" help="Reset BGP sessions">
        <choice>
          <argument name="neighbor" keyword="hidden" type="ip-address" help="Only this neighbour"/>
          <flag name="all" help="Every neighbour"/>
        </choice>
        <use name="instance"/>
        <choice>
          <flag name="soft" help="Keep the session, and send its routes again"/>
          <flag name="soft-inbound" help="Keep the session, and ask for its routes again"/>
        </choice>
      </command>
    </command>
    <command name="ldp" help="LDP state">
      <command name="neighbor" rpc="clear-ldp-neighbor-information" help="Reset LDP sessions">
        <flag name="all" help="Every neighbour"/>
      </command>
    </command>
  </command>

  <command name="show">
    <command name="bgp" help="Border Gateway Protocol">
      <command name="summary" rpc="get-bgp-summary-information" help="One line for each neighbour">
        <use name="instance"/>
      </command>
    </command>
    <command name="ldp" help="Label Distribution Protocol">
      <command name="neighbor" rpc="get-ldp-neighbor-information" help="Routers whose hellos arrive"/>
      <command name="session" rpc="get-ldp-session-information" help="Sessions that carry labels"/>
    </command>
    <command name="ospf" help="OSPF version 2">
      <command name="interface" rpc="get-ospf-interface-information" help="Units that run OSPF">
        <use name="instance"/>
      </command>
      <command name="neighbor" rpc="get-ospf-neighbor-information" help="Routers whose hellos arrive">
        <use name="instance"/>
      </command>
    </command>
    <command name="route" rpc="get-route-information" help="Routing tables">
      <argument name="destination" keyword="hidden" type="ip-prefix"
                help="The routes in this prefix, or the best match for this address"/>
      <flag name="exact" help="Only that very prefix"/>
      <flag name="active-path" help="Only the routes in use"/>
      <argument name="protocol" help="Only the routes of this protocol">
        <value name="access-internal" help="Leased by DHCP"/>
        <value name="bgp" help="Border Gateway Protocol"/>
        <value name="direct" help="The subnets of units"/>
        <value name="ldp" help="Label Distribution Protocol"/>
        <value name="local" help="The router's own addresses"/>
        <value name="ospf" help="OSPF"/>
        <value name="static" help="Static routes"/>
        <value name="vpn" help="The labels of VRFs"/>
      </argument>
      <use name="table"/>
      <command name="summary" rpc="get-route-summary-information" help="The size of each table">
        <use name="table"/>
      </command>
    </command>
  </command>

  <define name="instance">
    <argument name="instance" type="name" suggest="routing-instances instance"
              help="In this routing instance"/>
  </define>

  <define name="table">
    <argument name="table" type="name" suggest="routing-instances instance"
              help="Only the tables whose names begin with this"/>
  </define>
</commands>
