<schema>
  <!-- How Junos commonly uses keywords that are not declared; see language/vocabulary.h.
       "a/b" is about b where the keyword before it is a, and beats a plain "b". -->

  <words usage="value single"
         names="description location contact domain-name time-zone host-name l3-interface
                interface-mode port-mode native-vlan-id speed link-mode encapsulation vlan-id bandwidth
                max-configurations-on-flash device-count reth-count redundant-parent lifetime-seconds
                dh-group external-interface bind-interface ike-policy ipsec-policy proposal-set
                establish-tunnels authentication-method encryption-algorithm authentication-algorithm
                authorization message announcement reference-bandwidth network-services mac scheduler-name
                media-type"/>
  <words usage="value"
         names="filter/input filter/output filter/input-list filter/output-list filter/group
                policer/input policer/output input output mode version url size files match priority weight metric
                local-preference next-hop type port timeout threshold interval minimum-interval
                multiplier mtu connection-limit rate-limit idle-timeout boot-server as-path-prepend
                local-identity remote-identity transmit-rate shaping-rate buffer-size then/count
                then/policer then/forwarding-class then/loss-priority then/routing-instance
                then/load-balance then/community flag user/class peer-as local-as
                local-address router-id low high network mss default-lease-time maximum-lease-time
                bandwidth-limit burst-size-limit pre-shared-key archive source-ip-based
                destination-ip-based 802.3ad minimum-links periodic
                ntp/source-address syslog/source-address host/source-address
                source-interface unit/scheduler-map interfaces/scheduler-map code-point
                minimum-receive-interval hold-time internet-options/tcp-mss inet/tcp-mss
                propagate-settings system-id system-priority"/>
  <words usage="values ordered"
         names="import export import-rib import-policy export-policy dns-server rule-sets members proposals domain-search input-list output-list input-chain
                output-chain vlan-id-list ciphers macs key-exchange hostkey-algorithm protocol-version
                permissions code-points from/protocol from/port from/source-port from/destination-port
                from/icmp-type from/community from/as-path from/interface from/policy from/neighbor
                from/tag from/next-header from/dscp gateway/address dns-server-address virtual-address trusted-key
                events apply-services match/source-address match/destination-address match/application
                match/source-address-name match/destination-address-name source-identity
                dynamic-application"/>

  <words usage="named"
         names="unit family filter policer three-color-policer policy-statement prefix-list
                route-filter-list as-path-group condition group area level interface neighbor
                ids-option proposal gateway vpn traffic-selector profile pool range fpc pic
                redundancy-group pic/port syslog/file syslog/user syslog/host login/class
                trap-group client-list stream label-switched-path vrrp-group vrrp-inet6-group
                qualified-next-hop rib instance dscp exp inet-precedence ieee-802.1 probe test
                interface-set address-set application-set ca-profile utm-policy scheduler
                track/interface vlan site classifiers/exp rewrite-rules/exp monitor-object usm/user local-engine/user client"/>
  <words usage="named ordered" names="term rule rule-set policy"/>
  <words usage="named path" names="path segment-list"/>
  <words usage="named oneline"
         names="route node class queue forwarding-class loss-priority traceoptions/file oid policy-options/community
                policy-options/as-path member member-range admin-group"/>
  <words usage="named oneline ordered"
         names="server peer route-filter prefix-list-filter source-address-filter"/>
  <words usage="named" names="address"/>
  <words usage="values ordered" names="filter/input-list filter/output-list"/>
  <words usage="block oneline" names="interface-monitor archive-sites clients"/>

  <words usage="block"
         names="interfaces vlans bridge-domains routing-instances logical-systems tenants schedulers
                scheduler-maps traffic-control-profiles rib-groups interface-monitor member-interfaces
                clients targets categories archive-sites from/source-address from/destination-address
                from/address from/prefix-list source-prefix-list destination-prefix-list
                static-host-mapping system-services protocols services traceoptions syslog ntp
                netconf web-management http https screen icmp ip tcp udp ike ipsec cluster
                aggregated-devices ethernet aggregated-ether-options gigether-options ether-options
                fabric-options redundant-ether-options lacp ethernet-switching/vlan
                license autoupdate configuration archival options overrides dhcp-attributes
                perfect-forward-secrecy dead-peer-detection tcp-mss all-tcp ipsec-vpn flow alg
                processes scripts if-exceeding forwarding-classes classifiers
                rewrite-rules lldp lldp-med rstp mstp isis rsvp pim igmp bfd-liveness-detection
                alarm management-ethernet multipath per-esi post-convergence-lfa group-ranges
                server-group ppm peer-id mvpn-mode label-switched-path-template evpn inet-mvpn l2vpn address-assignment"/>
  <words usage="block ordered"
         names="commands name-server router radius-server tacplus-server wins-server sip-server"/>
  <words usage="flag"
         names="enable disable traps per-unit-scheduler hierarchical-scheduler flexible-vlan-tagging
                tcp-forwarding allow-tcp-forwarding sftp-server log-key-changes install readvertise
                auto-snapshot default-address-selection compress-configuration-files asdot-notation
                force-discover log-updown nonstop-routing"/>

  <words usage="value secret"
         names="password secret simple-password authentication-key authentication-password
                privacy-password privacy-key encrypted-password plain-text-password-value ascii-text
                hexadecimal default-chap-secret chap-secret local-password default-pap-password
                pap-password hello-authentication-key shared-secret client-secret md5/key cak
                community-name"/>
  <words usage="block" names="login/password"/>

  <words usage="untyped"
         names="vlans/vlan bridge-domains/domain file/contents host/contents user/contents
                prefix-list/prefix-list-item interfaces/interface routing-instances/instance
                file/filename input/filter-name output/filter-name redundant-parent/parent"/>
</schema>
