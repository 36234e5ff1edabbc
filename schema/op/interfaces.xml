<commands>
  <command name="show">
    <command name="interfaces" rpc="get-interface-information" help="Ports and their units">
      <argument name="interface-name" keyword="hidden" type="text" suggest="interfaces interface"
                help="A port or a unit; * and [abc] match as in a shell"/>
      <choice>
        <flag name="terse" help="One line for each"/>
        <flag name="descriptions" help="Only those that have a description"/>
        <flag name="detail" help="With byte counters"/>
        <flag name="extensive" help="With byte and drop counters"/>
      </choice>
      <flag name="media" help="Only the ports, with their Ethernet counters"/>
    </command>
    <command name="arp" rpc="get-arp-table-information" help="IPv4 neighbours">
      <use name="neighbour-filters"/>
      <flag name="expiration-time" help="With the seconds until each must be confirmed again"/>
      <flag name="no-resolve" help="Leave out the column of names"/>
    </command>
    <command name="ipv6" help="IPv6 state">
      <command name="neighbors" rpc="get-ipv6-nd-information" help="IPv6 neighbours">
        <use name="neighbour-filters"/>
      </command>
    </command>
  </command>

  <define name="neighbour-filters">
    <argument name="interface" type="unit-name" help="Only this unit"/>
    <argument name="vpn" type="name" suggest="routing-instances instance"
              help="Only this routing instance"/>
  </define>
</commands>
