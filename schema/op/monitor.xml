<commands>
  <command name="monitor" help="Watch live packets">
    <command name="security" help="The firewall">
      <command name="packet-drop" rpc="monitor-security-packet-drop" help="Each packet that is dropped, and why">
        <argument name="count" type="uint" range="0..1000000" help="Stop after this many; 50 by default, and 0 for never"/>
        <argument name="source-prefix" type="ip-prefix" help="Only those from these addresses"/>
        <argument name="destination-prefix" type="ip-prefix" help="Only those to these addresses"/>
        <argument name="source-port" type="port-range" help="Only those from this port or range"/>
        <argument name="destination-port" type="port-range" help="Only those to this port or range"/>
        <argument name="protocol" type="ip-protocol" help="Only this protocol"/>
        <argument name="interface" type="unit-name" help="Only those that came in on this unit"/>
        <argument name="from-zone" type="name" suggest="security zones security-zone" help="Only those from this zone"/>
      </command>
    </command>
    <command name="traffic" rpc="monitor-traffic" help="The frames on the data ports, transit included">
      <argument name="interface" type="name" suggest="interfaces interface" help="Only this port or unit"/>
      <argument name="matching" type="text" help="Only those that match this tcpdump expression"/>
      <argument name="count" type="uint" range="0..1000000" help="Stop after this many"/>
      <argument name="size" type="uint" range="18..65535" help="Bytes of each frame to print or write; all by default"/>
      <argument name="write-file" type="text" source="files" help="Write them to this file, as pcapng"/>
      <choice>
        <flag name="brief" help="One line for each; the default"/>
        <flag name="detail" help="With the TTL and the IP identifier"/>
        <flag name="extensive" help="With those, and the Ethernet header"/>
      </choice>
      <flag name="layer2-headers" help="With the Ethernet header"/>
      <flag name="print-hex" help="With the frame's bytes"/>
      <flag name="no-timestamp" help="Without the time"/>
      <flag name="no-resolve" help="Do not look up names (none ever are)"/>
      <flag name="absolute-sequence" help="Show TCP's numbers as they are sent (they always are)"/>
    </command>
  </command>
</commands>
