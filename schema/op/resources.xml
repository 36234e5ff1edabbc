<commands>
  <command name="show">
    <command name="chassis">
      <command name="routing-engine" rpc="get-route-engine-information" help="Processor and memory load"/>
    </command>
    <command name="system">
      <command name="license" rpc="get-license-summary-information" help="Licenses (Savin needs none)">
        <command name="keys" rpc="get-license-key-information" help="License keys"/>
      </command>
      <command name="memory" rpc="get-system-memory-information" help="Memory in use"/>
    </command>
  </command>
</commands>
