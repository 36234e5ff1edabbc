<commands>
  <command name="show">
    <command name="cli" help="Settings of this session">
      <command name="authorization" rpc="get-authorization-information" help="Who you are, and your class"/>
    </command>
    <command name="ntp" help="The time service">
      <command name="associations" rpc="get-ntp-associations" help="Servers and peers">
        <flag name="no-resolve" help="Show addresses (names never are)"/>
      </command>
      <command name="status" rpc="get-ntp-status" help="How well the clock is kept"/>
    </command>
    <command name="system">
      <command name="alarms" rpc="get-system-alarm-information" help="What needs attention"/>
      <command name="login" help="Logins">
        <command name="lockout" rpc="get-login-lockout-information" help="Users who are locked out"/>
      </command>
      <command name="processes" rpc="get-system-process-information" help="The router's processes">
        <flag name="extensive" help="With their memory, and the busiest first"/>
      </command>
      <command name="storage" rpc="get-system-storage" help="Free space"/>
      <command name="uptime" rpc="get-system-uptime-information" help="The time, and how long the router has run"/>
      <command name="users" rpc="get-system-users-information" help="Who is logged in">
        <flag name="no-resolve" help="Show addresses (names never are)"/>
      </command>
    </command>
  </command>

  <command name="clear">
    <command name="system">
      <command name="login" help="Logins">
        <command name="lockout" rpc="clear-login-lockout" help="Let a locked-out user log in again">
          <choice>
            <flag name="all" help="Every user"/>
            <argument name="user" type="user-name" suggest="system login user" help="This user"/>
          </choice>
        </command>
      </command>
    </command>
  </command>

  <command name="monitor" help="Watch something as it happens">
    <command name="interface" rpc="monitor-interface" help="Counters and rates, each second">
      <argument name="interface-name" keyword="hidden" type="name" suggest="interfaces interface"
                mandatory="true" help="A port or a unit"/>
      <use name="samples"/>
      <command name="traffic" rpc="monitor-interface" implies="traffic" help="Those of every port">
        <use name="samples"/>
      </command>
    </command>
  </command>

  <command name="restart" help="Restart a daemon">
    <command name="forwarding" rpc="restart-daemon" implies="forwarding"
             help="The forwarder; traffic pauses, and sessions are lost"/>
    <command name="routing" rpc="restart-daemon" implies="routing" help="The routing protocols"/>
  </command>

  <command name="traceroute" rpc="traceroute" help="List the routers on the way to a host">
    <argument name="host" keyword="hidden" type="host" mandatory="true" help="Address or name of the host"/>
    <choice>
      <flag name="inet" help="Use the name's IPv4 address"/>
      <flag name="inet6" help="Use its IPv6 address"/>
    </choice>
    <argument name="interface" type="unit-name" help="Send from this unit's address, in its instance"/>
    <flag name="no-resolve" help="Show addresses (names never are)"/>
    <argument name="routing-instance" type="name" suggest="routing-instances instance"
              help="Send within this routing instance"/>
    <argument name="source" type="ip-address" help="Send from this address of the router"/>
    <argument name="tos" type="uint" range="0..255" help="Type-of-service byte"/>
    <argument name="ttl" type="uint" range="1..255" help="The most hops to try (30 by default)"/>
    <argument name="wait" type="uint" range="1..3600" help="Seconds to wait for each answer"/>
  </command>

  <define name="samples">
    <argument name="count" type="uint" range="1..2000000000" help="Stop after this many seconds"/>
  </define>
</commands>
