<schema>
  <define name="address-books">
    <list name="address-book" block="true" help="Named addresses">
      <key type="name" help="Book name">
        <value name="global" help="The book that every zone and NAT rule sees"/>
      </key>
      <leaf name="description" type="text" fate="inert" help="Text that describes the book"/>
      <use name="addresses"/>
      <container name="attach" help="Where this book is seen">
        <list name="zone" help="A zone">
          <key type="name" ref="security zones security-zone" help="Zone name"/>
        </list>
      </container>
    </list>
  </define>

  <define name="addresses">
    <list name="address" oneline="true" order="entered" complete="true" help="A prefix, a range or a wildcard">
      <key type="name" help="Address name"/>
      <leaf name="description" type="text" fate="inert" help="Text that describes the address"/>
      <choice mandatory="true">
        <leaf name="ip-prefix" keyword="hidden" type="ip-prefix" help="Address or prefix"/>
        <list name="range-address" help="All addresses from one to another">
          <key type="ip-address" help="The first address"/>
          <container name="to" mandatory="true" help="The end of the range">
            <leaf name="range-high" keyword="hidden" type="ip-address" mandatory="true" help="The last address"/>
          </container>
        </list>
        <list name="wildcard-address" help="IPv4 addresses that agree under a mask">
          <key type="text" help="ADDRESS/MASK, such as 10.0.0.1/255.0.0.255"/>
        </list>
        <list name="dns-name" fate="unsupported" help="The addresses of a host name">
          <key type="text" help="Host name"/>
          <unsupported names="ipv4-only ipv6-only"/>
        </list>
      </choice>
    </list>
    <list name="address-set" order="entered" complete="true" help="Several addresses under one name">
      <key type="name" help="Set name"/>
      <leaf name="description" type="text" fate="inert" help="Text that describes the set"/>
      <list name="address" order="entered" help="A member">
        <key type="name" help="Address name"
             suggest="security address-book address|security zones security-zone address-book address"/>
      </list>
      <list name="address-set" order="entered" help="A set whose members are members">
        <key type="name" help="Set name"
             suggest="security address-book address-set|security zones security-zone address-book address-set"/>
      </list>
    </list>
  </define>
</schema>
