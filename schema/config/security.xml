<schema>
  <container name="security" help="The firewall">
    <use name="address-books"/>
    <container name="alg" help="Helpers for protocols that open further connections">
      <container name="ftp" help="FTP">
        <flag name="disable" help="Do not open or translate data connections"/>
        <inert names="traceoptions"/>
        <unsupported names="allow-mismatch-ip-address ftps-extension line-break-extension"/>
      </container>
      <container name="tftp" help="TFTP">
        <flag name="disable" help="Do not open transfers"/>
        <inert names="traceoptions"/>
      </container>
      <inert names="alg-manager alg-support-lib dns h323 ike-esp-nat mgcp msrpc pptp real rsh rtsp sccp
                    sip sql sunrpc talk traceoptions twamp"/>
    </container>
    <container name="forwarding-options" help="Whether packets are inspected or only routed">
      <container name="family" complete="true" help="A protocol family">
        <container name="inet" help="IPv4">
          <leaf name="mode" help="How IPv4 is forwarded">
            <use name="forwarding-modes"/>
          </leaf>
        </container>
        <container name="inet6" help="IPv6">
          <leaf name="mode" help="How IPv6 is forwarded">
            <use name="forwarding-modes"/>
            <value name="drop" help="Drop all of it"/>
          </leaf>
        </container>
        <container name="mpls" help="Labelled packets">
          <leaf name="mode" help="How labelled packets are forwarded">
            <value name="packet-based" help="With no policies, make a plain router"/>
            <value name="flow-based" help="Inspect what enters or leaves a VRF, as always"/>
          </leaf>
        </container>
        <inert names="iso"/>
      </container>
      <inert names="receive-side-scaling resource-manager"/>
      <unsupported names="mirror-filter mode secure-wire"/>
    </container>
    <use name="flow"/>
    <use name="screens"/>
    <use name="nat"/>
    <use name="policies"/>
    <use name="zones"/>
    <container name="l3vpn" help="VRFs as policies and NAT see them">
      <list name="vrf-group" help="VRFs that are matched together">
        <key type="name" help="Group name"/>
        <leaf-list name="vrf" type="name" ref="routing-instances instance" mandatory="true"
                   help="A routing instance"/>
      </list>
    </container>
    <inert names="analytics application-tracking authentication-key-chains certificates datapath-debug
                  log pki resource-manager traceoptions"/>
    <unsupported names="advance-policy-based-routing application-firewall distribution-profile
                        dynamic-address dynamic-application firewall-authentication gprs group-vpn gtp
                        idp ike ipsec ipsec-policy macsec ngfw remote-access sctp softwires
                        tcp-encap tunnel-inspection user-identification utm dynamic-vpn"/>
  </container>

  <define name="forwarding-modes">
    <value name="flow-based" help="Through zones, policies and sessions"/>
    <value name="packet-based" help="As a plain router, with no firewall"/>
  </define>

  <define name="flow">
    <container name="flow" help="Sessions">
      <container name="aging" help="Free idle sessions early when the table is nearly full">
        <leaf name="early-ageout" type="uint" range="1..65535" help="Idle seconds; 20 by default"/>
        <leaf name="low-watermark" type="uint" range="0..100" help="Percentage of the table at which to stop"/>
        <leaf name="high-watermark" type="uint" range="0..100" help="Percentage of the table at which to start"/>
      </container>
      <container name="drop-flow" help="Remember denied flows for a few seconds">
        <leaf name="max-sessions" type="uint" range="0..100"
              help="Percentage of the table that they may take; 10 by default"/>
      </container>
      <leaf name="syn-flood-protection-mode" fate="inert" help="Savin always answers a flood with cookies">
        <value name="syn-cookie" help="Keep nothing until the client returns a cookie"/>
        <value name="syn-proxy" help="Shake hands for the server"/>
      </leaf>
      <container name="tcp-mss" help="Lower the segment size that TCP offers">
        <container name="all-tcp" help="In all TCP">
          <leaf name="mss" type="uint" range="64..65535" mandatory="true" help="Largest segment"/>
        </container>
        <inert names="gre-in gre-out ipsec-vpn"/>
      </container>
      <container name="tcp-session" help="How strictly TCP is followed">
        <flag name="rst-invalidate-session" help="End a session at once on a reset"/>
        <flag name="fin-invalidate-session" help="End a session at once when both sides have closed"/>
        <flag name="no-syn-check" help="Let a session start with any packet"/>
        <flag name="strict-syn-check" help="Drop data until the handshake is complete"/>
        <flag name="no-sequence-check" help="Do not check sequence numbers"/>
        <flag name="rst-sequence-check" help="Check those of resets even so"/>
        <leaf name="tcp-initial-timeout" type="uint" range="4..300"
              help="Seconds for an unfinished handshake; 20 by default"/>
        <inert names="no-syn-check-in-tunnel"/>
        <unsupported names="maximum-window time-wait-state"/>
      </container>
      <flag name="allow-dns-reply" fate="inert" help="Savin leaves DNS to the policies, as this asks"/>
      <inert names="power-mode-disable power-mode-ipsec power-mode-ipsec-disable
                    ipsec-performance-acceleration traceoptions pending-sess-queue-length
                    route-change-timeout sync-icmp-session preserve-incoming-fragment-size
                    force-ip-reassembly gre-performance-acceleration mcast-buffer-enhance"/>
      <unsupported names="advanced-options allow-embedded-icmp allow-reverse-ecmp bridge
                          enhanced-routing-mode ethernet-switching"/>
    </container>
  </define>
</schema>
