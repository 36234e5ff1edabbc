<schema>
  <container name="applications" complete="true" help="Protocols and ports that policies match by name">
    <list name="application" oneline="true" order="entered" complete="true" help="An application">
      <key type="name" help="Application name"/>
      <leaf name="application-protocol" help="The helper that follows its sessions">
        <use name="application-helpers"/>
      </leaf>
      <use name="application-term"/>
      <leaf name="description" type="text" fate="inert" help="Text that describes the application"/>
      <list name="term" oneline="true" order="entered" complete="true" help="One of several alternatives">
        <key type="name" help="Term name"/>
        <leaf name="alg" help="The helper that follows its sessions">
          <use name="application-helpers"/>
        </leaf>
        <use name="application-term"/>
      </list>
      <inert names="do-not-translate-A-query-to-AAAA-query do-not-translate-AAAA-query-to-A-query"/>
      <unsupported names="ether-type"/>
    </list>
    <list name="application-set" order="entered" complete="true" help="Several applications under one name">
      <key type="name" help="Set name"/>
      <leaf name="description" type="text" fate="inert" help="Text that describes the set"/>
      <list name="application" order="entered" help="A member">
        <key type="name" suggest="applications application" help="Application name">
          <use name="predefined-applications"/>
        </key>
      </list>
      <list name="application-set" order="entered" help="A set whose members are members">
        <key type="name" suggest="applications application-set" help="Set name"/>
      </list>
    </list>
  </container>

  <define name="application-term">
    <leaf name="protocol" type="ip-protocol" help="IP protocol"/>
    <leaf name="source-port" type="port-range" help="Source port or range"/>
    <leaf name="destination-port" type="port-range" help="Destination port or range"/>
    <leaf name="icmp-type" type="uint" range="0..255" help="ICMP type">
      <value name="echo-reply" help="Type 0"/>
      <value name="unreachable" help="Type 3"/>
      <value name="source-quench" help="Type 4"/>
      <value name="redirect" help="Type 5"/>
      <value name="echo-request" help="Type 8"/>
      <value name="router-advertisement" help="Type 9"/>
      <value name="router-solicit" help="Type 10"/>
      <value name="time-exceeded" help="Type 11"/>
      <value name="parameter-problem" help="Type 12"/>
      <value name="timestamp" help="Type 13"/>
      <value name="timestamp-reply" help="Type 14"/>
      <value name="info-request" help="Type 15"/>
      <value name="info-reply" help="Type 16"/>
      <value name="mask-request" help="Type 17"/>
      <value name="mask-reply" help="Type 18"/>
    </leaf>
    <leaf name="icmp-code" type="uint" range="0..255" help="ICMP code"/>
    <leaf name="icmp6-type" type="uint" range="0..255" help="ICMPv6 type">
      <value name="destination-unreachable" help="Type 1"/>
      <value name="packet-too-big" help="Type 2"/>
      <value name="time-exceeded" help="Type 3"/>
      <value name="parameter-problem" help="Type 4"/>
      <value name="echo-request" help="Type 128"/>
      <value name="echo-reply" help="Type 129"/>
      <value name="membership-query" help="Type 130"/>
      <value name="membership-report" help="Type 131"/>
      <value name="membership-termination" help="Type 132"/>
      <value name="router-solicit" help="Type 133"/>
      <value name="router-advertisement" help="Type 134"/>
      <value name="neighbor-solicit" help="Type 135"/>
      <value name="neighbor-advertisement" help="Type 136"/>
      <value name="redirect" help="Type 137"/>
    </leaf>
    <leaf name="icmp6-code" type="uint" range="0..255" help="ICMPv6 code"/>
    <leaf name="inactivity-timeout" type="uint" range="4..129600" help="Seconds that a session may be idle">
      <value name="never" help="Keep idle sessions"/>
    </leaf>
    <unsupported names="rpc-program-number uuid"/>
  </define>

  <define name="application-helpers">
    <value name="ftp" help="Open and translate FTP data connections"/>
    <value name="tftp" help="Open TFTP transfers"/>
    <value name="ignore" help="No helper"/>
    <value name="none" help="No helper"/>
    <value name="dns" fate="inert" help="Savin has no such helper"/>
    <value name="http" fate="inert" help="Savin has no such helper"/>
    <value name="https" fate="inert" help="Savin has no such helper"/>
    <value name="imap" fate="inert" help="Savin has no such helper"/>
    <value name="imaps" fate="inert" help="Savin has no such helper"/>
    <value name="pop3" fate="inert" help="Savin has no such helper"/>
    <value name="pop3s" fate="inert" help="Savin has no such helper"/>
    <value name="smtp" fate="inert" help="Savin has no such helper"/>
    <value name="smtps" fate="inert" help="Savin has no such helper"/>
    <value name="ssh" fate="inert" help="Savin has no such helper"/>
    <value name="telnet" fate="inert" help="Savin has no such helper"/>
    <value name="ike-esp-nat" fate="unsupported" help="Savin has no such helper"/>
    <value name="mgcp-ca" fate="unsupported" help="Savin has no such helper"/>
    <value name="mgcp-ua" fate="unsupported" help="Savin has no such helper"/>
    <value name="ms-rpc" fate="unsupported" help="Savin has no such helper"/>
    <value name="pptp" fate="unsupported" help="Savin has no such helper"/>
    <value name="q931" fate="unsupported" help="Savin has no such helper"/>
    <value name="ras" fate="unsupported" help="Savin has no such helper"/>
    <value name="realaudio" fate="unsupported" help="Savin has no such helper"/>
    <value name="rsh" fate="unsupported" help="Savin has no such helper"/>
    <value name="rtsp" fate="unsupported" help="Savin has no such helper"/>
    <value name="sccp" fate="unsupported" help="Savin has no such helper"/>
    <value name="sip" fate="unsupported" help="Savin has no such helper"/>
    <value name="sqlnet-v2" fate="unsupported" help="Savin has no such helper"/>
    <value name="sun-rpc" fate="unsupported" help="Savin has no such helper"/>
    <value name="talk" fate="unsupported" help="Savin has no such helper"/>
    <value name="twamp" fate="unsupported" help="Savin has no such helper"/>
    <unsupported names="h323 ip sqlnet"/>
  </define>
</schema>
