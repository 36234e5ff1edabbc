<schema>
  <define name="screens">
    <container name="screen" help="Checks for floods, scans and malformed packets">
      <list name="ids-option" order="entered" help="A set of checks that zones can use">
        <key type="name" help="Screen name"/>
        <leaf name="description" type="text" fate="inert" help="Text that describes the screen"/>
        <flag name="alarm-without-drop" help="Count and log, but let the packets through"/>
        <container name="icmp" help="ICMP">
          <container name="ip-sweep" presence="true" oneline="true" help="One source that pings many addresses">
            <use name="sweep-threshold"/>
          </container>
          <flag name="fragment" help="Fragmented ICMP"/>
          <flag name="large" help="ICMP longer than 1024 bytes"/>
          <container name="flood" presence="true" oneline="true" help="Too much ICMP for one address">
            <use name="flood-threshold"/>
          </container>
          <flag name="ping-death" help="ICMP fragments that reach past 65,535 bytes"/>
          <unsupported names="icmpv6-malformed"/>
        </container>
        <container name="ip" help="IP">
          <flag name="bad-option" help="A malformed option"/>
          <flag name="record-route-option" help="The record route option"/>
          <flag name="timestamp-option" help="The timestamp option"/>
          <flag name="security-option" help="The security option"/>
          <flag name="stream-option" help="The stream option"/>
          <flag name="spoofing" help="A source that is not routed through the zone it came from"/>
          <flag name="source-route-option" help="Any source route"/>
          <flag name="loose-source-route-option" help="A loose source route"/>
          <flag name="strict-source-route-option" help="A strict source route"/>
          <flag name="unknown-protocol" help="A protocol number of 143 or more"/>
          <flag name="block-frag" help="Any fragment"/>
          <flag name="tear-drop" help="Fragments that overlap"/>
          <unsupported names="ipv6-extension-header ipv6-extension-header-limit ipv6-malformed-header tunnel"/>
        </container>
        <container name="tcp" help="TCP">
          <flag name="syn-fin" help="SYN and FIN together"/>
          <flag name="fin-no-ack" help="FIN without ACK"/>
          <flag name="tcp-no-flag" help="No flag at all"/>
          <flag name="syn-frag" help="A fragmented SYN"/>
          <container name="port-scan" presence="true" oneline="true" help="One source that tries many ports of an address">
            <use name="sweep-threshold"/>
          </container>
          <container name="syn-flood" presence="true" help="Too many SYNs">
            <leaf name="alarm-threshold" type="uint" range="1..500000" fate="inert"
                  help="Savin raises the alarm at the attack threshold"/>
            <leaf name="attack-threshold" type="uint" range="1..500000"
                  help="SYNs a second for one address and port, past which clients must return a cookie; 200 by default"/>
            <leaf name="source-threshold" type="uint" range="4..500000"
                  help="SYNs a second from one address, past which they are dropped; 4000 by default"/>
            <leaf name="destination-threshold" type="uint" range="4..500000"
                  help="SYNs a second for one address, past which they are dropped; 4000 by default"/>
            <leaf name="queue-size" type="uint" range="200..20000" fate="inert" help="Cookies need no queue"/>
            <leaf name="timeout" type="uint" range="1..50" fate="inert" help="Cookies need no queue"/>
            <unsupported names="white-list"/>
          </container>
          <flag name="land" help="A SYN from its own destination"/>
          <flag name="winnuke" help="Urgent data for port 139"/>
          <container name="tcp-sweep" presence="true" oneline="true" help="One source that tries many addresses">
            <use name="sweep-threshold"/>
          </container>
          <unsupported names="syn-ack-ack-proxy"/>
        </container>
        <container name="udp" help="UDP">
          <container name="flood" presence="true" oneline="true" help="Too much UDP for one address">
            <use name="flood-threshold"/>
          </container>
          <container name="udp-sweep" presence="true" oneline="true" help="One source that tries many addresses">
            <use name="sweep-threshold"/>
          </container>
          <container name="port-scan" presence="true" oneline="true" help="One source that tries many ports of an address">
            <use name="sweep-threshold"/>
          </container>
        </container>
        <container name="limit-session" help="Too many sessions">
          <leaf name="source-ip-based" type="uint" range="1..8000000" help="Most sessions from one address"/>
          <leaf name="destination-ip-based" type="uint" range="1..8000000" help="Most sessions to one address"/>
          <unsupported names="by-destination by-source"/>
        </container>
        <unsupported names="aggregation match-direction"/>
      </list>
      <inert names="traceoptions trap"/>
      <unsupported names="white-list"/>
    </container>
  </define>

  <define name="sweep-threshold">
    <leaf name="threshold" type="uint" range="1000..1000000"
          help="Microseconds within which 10 tries are too many; 5000 by default"/>
  </define>

  <define name="flood-threshold">
    <leaf name="threshold" type="uint" range="1..4000000" help="Packets a second; 1000 by default"/>
    <unsupported names="white-list"/>
  </define>
</schema>
