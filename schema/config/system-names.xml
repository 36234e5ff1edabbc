<schema>
  <under path="system">
    <leaf name="domain-name" type="hostname" help="The router's domain, in which short names are looked up"/>
    <leaf-list name="domain-search" type="hostname" help="Other domains for short names"/>
    <list name="name-server" block="true" oneline="true" order="entered" help="DNS servers for the router itself">
      <key type="ip-address" help="Address of the server"/>
      <use name="service-instance"/>
      <inert names="source-address"/>
    </list>
    <container name="static-host-mapping" help="Names that need no server">
      <list name="host" keyword="hidden" oneline="true" help="A host">
        <key type="hostname" help="Its name"/>
        <leaf-list name="inet" type="ipv4-address" help="Its IPv4 addresses"/>
        <leaf-list name="inet6" type="ipv6-address" help="Its IPv6 addresses"/>
        <leaf-list name="alias" type="hostname" help="Its other names"/>
        <inert names="sysid"/>
      </list>
    </container>
    <flag name="management-instance" help="Put fxp0 in a routing instance of its own, mgmt_junos"/>
  </under>

  <define name="service-instance">
    <leaf name="routing-instance" type="name" suggest="routing-instances instance"
          help="Reach it within this routing instance"/>
  </define>
</schema>
