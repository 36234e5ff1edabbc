<schema>
  <under path="interfaces interface unit family inet">
    <container name="dhcp" presence="true" help="Lease an address">
      <use name="dhcp-client"/>
    </container>
    <container name="dhcp-client" presence="true" help="Another spelling of dhcp">
      <use name="dhcp-client"/>
    </container>
  </under>

  <define name="dhcp-client">
    <leaf name="vendor-id" type="name" help="The vendor class to tell the server"/>
    <use name="dhcp-lease-time"/>
    <flag name="no-default-route" help="Do not route by the server's gateway"/>
    <flag name="no-dns-install" help="Keep the server's name servers from the resolver"/>
    <inert names="force-discover retransmission-attempt retransmission-interval update-server"/>
    <unsupported names="client-identifier metric options server-address"/>
  </define>

  <define name="dhcp-lease-time">
    <leaf name="lease-time" type="uint" range="60..2147483647" help="Seconds to ask for">
      <value name="infinite" help="A lease with no end"/>
    </leaf>
  </define>

  <under path="system services">
    <use name="dhcp-local-server"/>
    <container name="dhcp" help="The older form of the DHCP server">
      <use name="older-dhcp-attributes"/>
      <list name="pool" help="A subnet, served on the unit that is in it">
        <key type="ipv4-prefix" help="The subnet"/>
        <container name="address-range" oneline="true" help="The addresses to lease">
          <use name="dhcp-range"/>
        </container>
        <leaf-list name="exclude-address" type="ipv4-address" block="true" help="Addresses never to lease"/>
        <use name="older-dhcp-attributes"/>
      </list>
      <list name="static-binding" help="A client that always gets one address">
        <key type="mac-address" help="Its MAC address"/>
        <leaf-list name="fixed-address" type="ipv4-address" block="true" mandatory="true"
                   help="Its address, in each subnet"/>
        <unsupported names="client-identifier host-name"/>
      </list>
      <inert names="traceoptions"/>
    </container>
    <container name="dns" help="Name service for others">
      <leaf-list name="forwarders" type="ip-address" block="true" help="The servers to ask"/>
      <container name="dns-proxy" help="Answer queries from a cache, and pass on the rest">
        <leaf-list name="interface" type="unit-name" block="true" mandatory="true" help="A unit to answer on"/>
        <list name="default-domain" help="A domain with servers of its own">
          <key type="name" help="Domain name, or * for all others"/>
          <leaf-list name="forwarders" type="ip-address" block="true" mandatory="true" help="The servers to ask"/>
        </list>
        <list name="cache" block="true" oneline="true" help="A name that the proxy answers itself">
          <key type="hostname" help="Host name"/>
          <leaf name="inet" type="ipv4-address" mandatory="true" help="Its address"/>
        </list>
        <inert names="propogate-setting"/>
        <unsupported names="view"/>
      </container>
      <inert names="max-cache-ttl max-ncache-ttl traceoptions"/>
      <unsupported names="dnssec"/>
    </container>
  </under>

  <container name="access" help="Address pools">
    <use name="address-assignment"/>
    <unsupported names="address-pool firewall-authentication group-profile ldap-options ldap-server profile
                        radius-options radius-server"/>
  </container>

  <under path="forwarding-options">
    <use name="dhcp-relay"/>
  </under>

  <under path="routing-instances instance">
    <container name="system" help="Services of this instance">
      <container name="services" help="Services of this instance">
        <use name="dhcp-local-server"/>
      </container>
    </container>
    <container name="access" help="Address pools of this instance">
      <use name="address-assignment"/>
    </container>
    <container name="forwarding-options" help="Relays of this instance">
      <use name="dhcp-relay"/>
    </container>
  </under>

  <define name="dhcp-local-server">
    <container name="dhcp-local-server" help="Lease the addresses of [edit access address-assignment]">
      <list name="group" help="Units to serve on">
        <key type="name" help="Group name"/>
        <use name="dhcp-interface"/>
        <unsupported names="authentication dynamic-profile overrides"/>
      </list>
      <inert names="requested-ip-interface-match traceoptions"/>
      <unsupported names="authentication dhcpv6 overrides pool-match-order reconfigure"/>
    </container>
  </define>

  <define name="dhcp-interface">
    <list name="interface" help="A unit that clients are on">
      <key type="unit-name" help="Unit name"/>
      <unsupported names="exclude overrides upto"/>
    </list>
  </define>

  <define name="address-assignment">
    <container name="address-assignment" help="Addresses for DHCP clients">
      <list name="pool" help="The addresses of one subnet">
        <key type="name" help="Pool name"/>
        <container name="family" joined="true" help="The kind of address">
          <container name="inet" help="IPv4">
            <leaf name="network" type="ipv4-prefix" mandatory="true" help="The subnet"/>
            <list name="range" help="Addresses to lease; with none, the whole subnet">
              <key type="name" help="Range name"/>
              <use name="dhcp-range"/>
            </list>
            <container name="dhcp-attributes" help="What clients are told">
              <use name="dhcp-attributes"/>
            </container>
            <list name="host" help="A client that always gets one address">
              <key type="name" help="A name for it"/>
              <leaf name="hardware-address" type="mac-address" mandatory="true" help="Its MAC address"/>
              <leaf name="ip-address" type="ipv4-address" mandatory="true" help="Its address"/>
            </list>
            <list name="excluded-address" help="An address never to lease">
              <key type="ipv4-address" help="The address"/>
            </list>
            <unsupported names="excluded-range xauth-attributes"/>
          </container>
          <unsupported names="inet6"/>
        </container>
        <unsupported names="hold-down link"/>
      </list>
      <inert names="abated-utilization high-utilization"/>
      <unsupported names="neighbor-discovery-router-advertisement"/>
    </container>
  </define>

  <define name="dhcp-range">
    <leaf name="low" type="ipv4-address" mandatory="true" help="The first address"/>
    <leaf name="high" type="ipv4-address" mandatory="true" help="The last address"/>
  </define>

  <define name="older-dhcp-attributes">
    <leaf name="default-lease-time" type="uint" range="120..2147483647" help="Seconds that a lease lasts">
      <value name="infinite" help="It has no end"/>
    </leaf>
    <use name="dhcp-attributes"/>
  </define>

  <define name="dhcp-attributes">
    <leaf name="maximum-lease-time" type="uint" range="120..2147483647" help="Seconds that a lease lasts at most">
      <value name="infinite" help="It need not end"/>
    </leaf>
    <leaf name="domain-name" type="name" help="The clients' domain"/>
    <leaf-list name="name-server" type="ipv4-address" block="true" help="Their name servers"/>
    <leaf-list name="wins-server" type="ipv4-address" block="true" help="Their NetBIOS name servers"/>
    <leaf-list name="router" type="ipv4-address" block="true" help="Their gateways"/>
    <leaf name="boot-file" type="name" help="The file to boot from"/>
    <leaf name="boot-server" type="name" help="The name of the server that has it"/>
    <leaf name="tftp-server" type="ipv4-address" help="The TFTP server of telephones"/>
    <list name="option" oneline="true" help="Any other option">
      <key type="uint" range="1..254" help="Its code"/>
      <choice mandatory="true">
        <leaf name="string" type="name" help="Text"/>
        <leaf name="hex-string" type="name" help="Bytes, like 0104c0a80001"/>
        <leaf name="ip-address" type="ipv4-address" help="An address"/>
        <leaf name="byte" type="uint" range="0..255" help="A number of 8 bits"/>
        <leaf name="unsigned-short" type="uint" range="0..65535" help="A number of 16 bits"/>
        <leaf name="unsigned-integer" type="uint" range="0..4294967295" help="A number of 32 bits"/>
      </choice>
      <unsupported names="array flag integer short"/>
    </list>
    <leaf name="propagate-settings" type="unit-name" help="Pass on the name servers and domain that this unit leased"/>
    <inert names="grace-period"/>
    <unsupported names="domain-search netbios-node-type next-server option-match propagate-ppp-settings
                        server-identifier sip-server"/>
  </define>

  <define name="dhcp-relay">
    <container name="dhcp-relay" help="Pass clients' requests to servers elsewhere">
      <list name="server-group" block="true" help="Servers that each get every request">
        <key type="name" help="Group name"/>
        <list name="address" keyword="hidden" order="entered" help="A server">
          <key type="ipv4-address" help="Its address"/>
        </list>
      </list>
      <use name="active-server-group"/>
      <list name="group" help="Units to relay for">
        <key type="name" help="Group name"/>
        <use name="active-server-group"/>
        <use name="dhcp-interface"/>
        <unsupported names="overrides relay-option relay-option-82"/>
      </list>
      <inert names="forward-only traceoptions"/>
      <unsupported names="dhcpv6 overrides relay-option relay-option-82"/>
    </container>
  </define>

  <define name="active-server-group">
    <leaf name="active-server-group" type="name" help="The server group to use"/>
  </define>
</schema>
