<commands>
  <command name="show">
    <command name="route">
      <command name="instance" rpc="get-instance-information" help="Routing instances and their units">
        <argument name="instance-name" keyword="hidden" type="name" suggest="routing-instances instance"
                  help="Only this one"/>
      </command>
    </command>
    <command name="security">
      <command name="flow">
        <command name="workers" rpc="get-flow-worker-information" help="The load of each forwarding thread"/>
      </command>
    </command>
  </command>
</commands>
