<!-- What only a machine that runs the image can do, and `show chassis hardware`. -->
<commands>
  <command name="show">
    <command name="chassis" help="The machine">
      <command name="hardware" rpc="get-chassis-inventory" help="Each port's card, how it is driven, and why">
        <choice>
          <flag name="detail" help="The same"/>
          <flag name="extensive" help="The same"/>
        </choice>
      </command>
    </command>
    <command name="system">
      <command name="disks" rpc="get-disk-information" help="The disks, and which can be installed on"/>
      <command name="health" rpc="get-health-information"
               help="Whether the configuration is in force and the daemons answer"/>
      <command name="software" rpc="get-image-information" help="The installed images">
        <command name="keys" rpc="get-signing-key-information" help="The keys that may sign an image"/>
      </command>
    </command>
  </command>

  <command name="request">
    <command name="chassis" help="Change how the next boot sets up the machine">
      <command name="forwarding" rpc="request-chassis-forwarding" help="Size the forwarder">
        <argument name="hugepages" type="uint" range="0..1048576"
                  help="Megabytes for packet buffers, or 0 to suit the machine"/>
        <argument name="sessions" type="uint" range="0..4194304"
                  help="Room for this many sessions, or 0 to suit the machine"/>
        <argument name="workers" type="uint" range="0..32"
                  help="Threads, each with a queue on every port, or 0 to suit the machine"/>
      </command>
      <command name="port" rpc="request-chassis-port" help="Rename a NIC, or choose its binding">
        <argument name="port" keyword="hidden" type="port-name" mandatory="true" help="The NIC's port"/>
        <argument name="binding" help="The first binding to try">
          <value name="af_packet" help="Linux's driver and a packet socket"/>
          <value name="af_xdp" help="Linux's driver and an XDP socket"/>
          <value name="automatic" help="The fastest that works"/>
          <value name="bifurcated" help="DPDK's driver beside Linux's, for Mellanox cards"/>
          <value name="igb_uio" help="DPDK's driver, with no IOMMU"/>
          <value name="uio_pci_generic" help="DPDK's driver, with no IOMMU and a legacy interrupt"/>
          <value name="vfio-pci" help="DPDK's driver, behind an IOMMU"/>
        </argument>
        <argument name="name" type="port-name" help="Its new name; fxp0 makes it the management port"/>
      </command>
    </command>

    <command name="system">
      <command name="install" rpc="request-system-install" help="Erase a disk, and install Savin on it">
        <argument name="disk" type="name" help="The disk, such as vda"/>
        <argument name="encrypted-password" type="name" help="First give root this password hash"/>
        <flag name="no-confirm" help="Ask nothing"/>
      </command>
      <command name="power-off" rpc="request-power-off" confirm="Power Off the system ?"
               help="Shut down and switch off"/>
      <command name="reboot" rpc="request-reboot" confirm="Reboot the system ?" help="Shut down and boot again"/>
      <command name="software" help="Upgrade, and go back">
        <command name="add" rpc="request-package-add" help="Install an image beside the running one">
          <argument name="package-name" keyword="hidden" type="text" source="files" mandatory="true"
                    help="File or URL of a Savin ISO"/>
          <argument name="checksum" type="name" help="The SHA-256 checksum that it must have"/>
          <use name="switching"/>
        </command>
        <command name="delete" rpc="request-package-delete" help="Remove an image">
          <argument name="package-name" keyword="hidden" type="name" mandatory="true" help="Its name"/>
        </command>
        <command name="key" help="The keys that may sign an image">
          <command name="add" rpc="request-signing-key-add" help="Trust a key, and refuse unsigned images">
            <argument name="key" type="text" mandatory="true" help="An OpenSSH public key, in quotes"/>
            <argument name="name" keyword="hidden" type="name" mandatory="true" help="A name for it"/>
          </command>
          <command name="delete" rpc="request-signing-key-delete" help="Stop trusting a key">
            <argument name="name" keyword="hidden" type="name" mandatory="true" help="Its name"/>
          </command>
        </command>
        <command name="rollback" rpc="request-package-rollback"
                 help="Cancel an upgrade that has yet to boot, or else return to the previous image">
          <use name="switching"/>
        </command>
      </command>
      <command name="zeroize" rpc="request-system-zeroize"
               confirm="Erase all data, including configuration and log files?"
               help="Erase the configuration, keys, files and logs, and reboot"/>
    </command>
  </command>

  <define name="switching">
    <flag name="no-validate" help="Do not have that software check the configuration"/>
    <flag name="reboot" help="Reboot into it at once"/>
  </define>
</commands>
