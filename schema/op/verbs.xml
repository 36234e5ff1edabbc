<commands>
  <command name="clear" help="Reset counters or remove learned state"/>
  <command name="request" help="Ask the system to do something"/>
  <command name="show" help="Display the state of the router"/>
</commands>
