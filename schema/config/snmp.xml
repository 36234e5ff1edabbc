<schema>
  <container name="snmp" help="The SNMP agent, which only reads">
    <leaf name="name" type="text" help="sysName; the host name by default"/>
    <leaf name="description" type="text" help="sysDescr"/>
    <leaf name="location" type="text" help="sysLocation"/>
    <leaf name="contact" type="text" help="sysContact"/>

    <container name="v3" help="Users, and what each may read">
      <container name="usm" help="Users">
        <container name="local-engine" help="Users of this agent">
          <list name="user" order="entered" help="A user">
            <key type="name" help="User name"/>
            <choice>
              <container name="authentication-md5" help="HMAC-MD5"><use name="snmp-authentication"/></container>
              <container name="authentication-sha" help="HMAC-SHA-1"><use name="snmp-authentication"/></container>
              <container name="authentication-sha256" help="HMAC-SHA-256"><use name="snmp-authentication"/></container>
              <flag name="authentication-none" help="No authentication"/>
            </choice>
            <choice>
              <container name="privacy-aes128" help="AES-128">
                <leaf name="privacy-password" type="secret" secret="true" mandatory="true"
                      help="At least 8 characters"/>
                <unsupported names="privacy-key"/>
              </container>
              <flag name="privacy-none" help="No encryption"/>
            </choice>
            <unsupported names="authentication-sha224 privacy-3des privacy-des"/>
          </list>
        </container>
        <inert names="remote-engine"/>
      </container>
      <container name="vacm" help="Access control">
        <container name="security-to-group" help="Which group each user is in">
          <list name="security-model" help="A kind of user">
            <key help="Security model">
              <value name="usm" help="SNMPv3 users"/>
              <inert names="v1 v2c"/>
            </key>
            <list name="security-name" help="A user">
              <key type="name" help="User name"/>
              <leaf name="group" type="name" mandatory="true" suggest="snmp v3 vacm access group" help="Its group"/>
            </list>
          </list>
        </container>
        <container name="access" help="What each group may read">
          <list name="group" help="A group">
            <key type="name" help="Group name"/>
            <container name="default-context-prefix" help="With no context">
              <list name="security-model" help="A kind of user">
                <key help="Security model">
                  <value name="any" help="SNMPv3 users"/>
                  <value name="usm" help="SNMPv3 users"/>
                  <inert names="v1 v2c"/>
                </key>
                <list name="security-level" help="The least that a request must have">
                  <key help="Security level">
                    <value name="authentication" help="Authentication"/>
                    <value name="none" help="Nothing"/>
                    <value name="privacy" help="Authentication and encryption"/>
                  </key>
                  <leaf name="read-view" type="name" ref="snmp view" help="What it may read"/>
                  <inert names="context-match notify-view write-view"/>
                </list>
              </list>
            </container>
            <inert names="context-prefix"/>
          </list>
        </container>
      </container>
      <inert names="notify notify-filter snmp-community target-address target-parameters"/>
    </container>

    <list name="view" help="A part of the MIB">
      <key type="name" help="View name"/>
      <list name="oid" oneline="true" order="entered" help="A subtree">
        <key type="name" help="Its numbers, such as .1.3.6.1.2.1, or system, interfaces or ifMIB"/>
        <choice>
          <flag name="include" help="It is in the view, which is the default"/>
          <flag name="exclude" help="It is not"/>
        </choice>
      </list>
    </list>

    <list name="client-list" help="A named list of clients">
      <key type="name" help="List name"/>
      <list name="client-address-list" keyword="hidden" oneline="true" order="entered" help="A prefix">
        <use name="snmp-client"/>
      </list>
    </list>

    <list name="community" secret="true" order="entered" help="A password of SNMP versions 1 and 2c">
      <key type="name" help="Community string"/>
      <leaf name="view" type="name" ref="snmp view" help="What it may read; all by default"/>
      <leaf name="authorization" help="What it may do">
        <value name="read-only" help="Read"/>
        <value name="read-write" help="Read; no object can be written"/>
      </leaf>
      <choice>
        <leaf name="client-list-name" type="name" suggest="snmp client-list|policy-options prefix-list"
              help="The list of those who may use it"/>
        <list name="clients" block="true" oneline="true" order="entered" help="Who may use it; all by default">
          <use name="snmp-client"/>
        </list>
      </choice>
      <inert names="logical-system routing-instance"/>
    </list>

    <list name="trap-group" secret="true" order="entered" help="Who is sent traps, with this name as the community">
      <key type="name" help="Group name"/>
      <leaf name="version" help="The form of its traps">
        <value name="all" help="Both, which is the default"/>
        <value name="v1" help="SNMPv1"/>
        <value name="v2" help="SNMPv2c"/>
      </leaf>
      <leaf name="destination-port" type="uint" range="1..65535" help="162 by default"/>
      <container name="categories" help="Which traps; all by default">
        <flag name="link" help="linkUp and linkDown"/>
        <inert names="authentication chassis chassis-cluster configuration otn-alarms remote-operations rmon-alarm
                      routing services sonet-alarms startup timing-events vrrp-events"/>
      </container>
      <leaf-list name="targets" block="true" type="ip-address" help="Where they go"/>
      <leaf name="routing-instance" type="name" suggest="routing-instances instance"
            help="The instance that they are sent in"/>
    </list>

    <inert names="arp customization engine-id filter-duplicates health-monitor if-count-with-filter-interfaces
                  nonvolatile proxy rmon routing-instance-access stats-cache-lifetime traceoptions trap-options"/>
    <unsupported names="filter-interfaces interface"/>
  </container>

  <define name="snmp-authentication">
    <leaf name="authentication-password" type="secret" secret="true" mandatory="true" help="At least 8 characters"/>
    <unsupported names="authentication-key"/>
  </define>

  <define name="snmp-client">
    <key type="ip-prefix" help="Address or prefix"/>
    <flag name="restrict" help="Refuse these"/>
  </define>
</schema>
