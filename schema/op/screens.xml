<commands>
  <command name="show">
    <command name="security">
      <command name="screen" help="Checks for floods, scans and malformed packets">
        <command name="ids-option" rpc="get-ids-status" help="The checks of a screen, and their thresholds">
          <argument name="screen-name" keyword="hidden" type="name" mandatory="true"
                    suggest="security screen ids-option" help="Screen name"/>
        </command>
        <command name="statistics" rpc="get-ids-statistics" help="What each check has caught in a zone">
          <use name="zone"/>
        </command>
      </command>
    </command>
  </command>

  <command name="clear">
    <command name="security">
      <command name="screen" help="Screen counters">
        <command name="statistics" rpc="clear-ids-statistics" help="What each check has caught in a zone">
          <use name="zone"/>
        </command>
      </command>
    </command>
  </command>

  <define name="zone">
    <choice>
      <argument name="zone" type="name" suggest="security zones security-zone" help="This zone"/>
      <argument name="interface" type="unit-name" help="The zone of this unit"/>
    </choice>
  </define>
</commands>
