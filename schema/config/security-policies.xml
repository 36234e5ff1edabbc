<schema>
  <define name="policies">
    <container name="policies" complete="true" help="Which flows may cross between zones">
      <list name="from-zone" element="policy" order="entered" complete="true" help="Policies from one zone to another">
        <key element="from-zone-name" type="name" suggest="security zones security-zone" help="Zone that flows come from">
          <value name="junos-host" help="The router itself"/>
        </key>
        <key name="to-zone" element="to-zone-name" type="name" suggest="security zones security-zone"
             help="Zone that flows go to">
          <value name="junos-host" help="The router itself"/>
        </key>
        <list name="policy" order="entered" complete="true" help="A policy; the first that matches decides">
          <key type="name" help="Policy name"/>
          <leaf name="description" type="text" help="Text that describes the policy"/>
          <container name="match" complete="true" help="The flows that it decides">
            <use name="policy-match"/>
          </container>
          <use name="policy-then"/>
        </list>
        <unsupported names="application-services"/>
      </list>
      <container name="global" complete="true" help="Policies for the flows that no zone pair decides">
        <list name="policy" order="entered" complete="true" help="A policy; the first that matches decides">
          <key type="name" help="Policy name"/>
          <leaf name="description" type="text" help="Text that describes the policy"/>
          <container name="match" complete="true" help="The flows that it decides">
            <use name="policy-match"/>
            <leaf-list name="from-zone" type="name" suggest="security zones security-zone" help="Zones that flows come from">
              <value name="any" help="Every zone"/>
            </leaf-list>
            <leaf-list name="to-zone" type="name" suggest="security zones security-zone" help="Zones that flows go to">
              <value name="any" help="Every zone"/>
            </leaf-list>
          </container>
          <use name="policy-then"/>
        </list>
      </container>
      <container name="default-policy" complete="true" help="What becomes of a flow that no policy matches">
        <choice>
          <flag name="deny-all" help="Drop it; the default"/>
          <flag name="permit-all" help="Let it through"/>
        </choice>
        <inert names="log-profile"/>
      </container>
      <container name="policy-rematch" presence="true" complete="true" help="Check live sessions again at each commit">
        <flag name="extensive" help="Keep a session if any policy permits it"/>
      </container>
      <inert names="traceoptions policy-stats pre-id-default-policy unified-policy unified-policy-explicit-match"/>
      <unsupported names="dns-cache policy-set stateful-firewall-rule stateful-firewall-rule-set"/>
    </container>
  </define>

  <define name="policy-match">
    <leaf-list name="source-address" type="name" help="Addresses or address sets"
               suggest="security address-book address|security address-book address-set|security zones security-zone address-book address|security zones security-zone address-book address-set">
      <use name="any-address"/>
    </leaf-list>
    <leaf-list name="destination-address" type="name" help="Addresses or address sets"
               suggest="security address-book address|security address-book address-set|security zones security-zone address-book address|security zones security-zone address-book address-set">
      <use name="any-address"/>
    </leaf-list>
    <flag name="source-address-excluded" help="Match every source but those"/>
    <flag name="destination-address-excluded" help="Match every destination but those"/>
    <use name="application-match"/>
    <leaf-list name="source-identity" type="text" help="Users; Savin takes only any"/>
    <leaf-list name="dynamic-application" type="text" help="Identified applications; Savin takes only any or none"/>
    <leaf-list name="url-category" type="text" help="Kinds of web site; Savin takes only any or none"/>
    <leaf-list name="source-l3vpn-vrf-group" type="name" ref="security l3vpn vrf-group"
               help="VRF groups that labelled flows come from"/>
    <leaf-list name="destination-l3vpn-vrf-group" type="name" ref="security l3vpn vrf-group"
               help="VRF groups that labelled flows go to"/>
    <unsupported names="source-end-user-profile source-identity-feed destination-identity-feed"/>
  </define>

  <define name="application-match">
    <leaf-list name="application" type="name" suggest="applications application|applications application-set"
               help="Applications or application sets">
      <use name="predefined-applications"/>
    </leaf-list>
  </define>

  <define name="any-address">
    <value name="any" help="Every address"/>
    <value name="any-ipv4" help="Every IPv4 address"/>
    <value name="any-ipv6" help="Every IPv6 address"/>
  </define>

  <define name="policy-then">
    <container name="then" complete="true" help="What becomes of them">
      <choice>
        <container name="permit" presence="true" complete="true" help="Let them through">
          <inert names="services-offload no-services-offload"/>
          <unsupported names="advanced-connection-tracking application-services destination-address
                              firewall-authentication tcp-options tunnel tunnel-inspection"/>
        </container>
        <flag name="deny" help="Drop them silently"/>
        <container name="reject" presence="true" complete="true" help="Drop them and tell their sender">
          <unsupported names="profile ssl-proxy"/>
        </container>
      </choice>
      <container name="log" complete="true" help="Record them">
        <flag name="session-init" help="When a session starts or is denied"/>
        <flag name="session-close" help="When a session ends"/>
        <inert names="session-update profile"/>
      </container>
      <container name="count" presence="true" complete="true" help="Count their packets and bytes">
        <inert names="alarm"/>
      </container>
      <inert names="trace"/>
    </container>
    <inert names="report-skip"/>
    <unsupported names="scheduler-name"/>
  </define>
</schema>
