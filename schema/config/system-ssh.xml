<schema>
  <under path="system services ssh">
    <flag name="no-password-authentication" help="The same as no-passwords"/>
    <flag name="no-public-keys" help="Take passwords only"/>
    <use name="connection-limits"/>
    <leaf-list name="ciphers" help="The ciphers to offer">
      <value name="3des-cbc" help="Triple DES, which is weak"/>
      <value name="aes128-cbc" help="AES-128 in CBC mode"/>
      <value name="aes128-ctr" help="AES-128 in CTR mode"/>
      <value name="aes128-gcm@openssh.com" help="AES-128 in GCM mode"/>
      <value name="aes192-cbc" help="AES-192 in CBC mode"/>
      <value name="aes192-ctr" help="AES-192 in CTR mode"/>
      <value name="aes256-cbc" help="AES-256 in CBC mode"/>
      <value name="aes256-ctr" help="AES-256 in CTR mode"/>
      <value name="aes256-gcm@openssh.com" help="AES-256 in GCM mode"/>
      <value name="chacha20-poly1305@openssh.com" help="ChaCha20 with Poly1305"/>
      <unsupported names="arcfour arcfour128 arcfour256 blowfish-cbc cast128-cbc"/>
    </leaf-list>
    <leaf-list name="macs" help="The message authentication codes to offer">
      <value name="hmac-md5" help="MD5, which is weak"/>
      <value name="hmac-md5-etm@openssh.com" help="MD5, after encrypting"/>
      <value name="hmac-sha1" help="SHA-1"/>
      <value name="hmac-sha1-etm@openssh.com" help="SHA-1, after encrypting"/>
      <value name="hmac-sha2-256" help="SHA-256"/>
      <value name="hmac-sha2-256-etm@openssh.com" help="SHA-256, after encrypting"/>
      <value name="hmac-sha2-512" help="SHA-512"/>
      <value name="hmac-sha2-512-etm@openssh.com" help="SHA-512, after encrypting"/>
      <value name="umac-64@openssh.com" help="UMAC-64"/>
      <value name="umac-64-etm@openssh.com" help="UMAC-64, after encrypting"/>
      <value name="umac-128@openssh.com" help="UMAC-128"/>
      <value name="umac-128-etm@openssh.com" help="UMAC-128, after encrypting"/>
    </leaf-list>
    <leaf-list name="key-exchange" help="The key exchanges to offer">
      <value name="curve25519-sha256" help="Curve25519"/>
      <value name="dh-group1-sha1" help="A 1024-bit group, which is weak"/>
      <value name="dh-group14-sha1" help="A 2048-bit group with SHA-1"/>
      <value name="ecdh-sha2-nistp256" help="NIST P-256"/>
      <value name="ecdh-sha2-nistp384" help="NIST P-384"/>
      <value name="ecdh-sha2-nistp521" help="NIST P-521"/>
      <value name="group-exchange-sha1" help="A negotiated group with SHA-1"/>
      <value name="group-exchange-sha2" help="A negotiated group with SHA-256"/>
    </leaf-list>
    <container name="hostkey-algorithm" help="The host keys to offer (Ed25519 and ECDSA by default)">
      <choice>
        <flag name="ssh-rsa" help="Offer an RSA key"/>
        <flag name="no-ssh-rsa" help="Offer no RSA key"/>
      </choice>
      <choice>
        <flag name="ssh-ecdsa" help="Offer an ECDSA key"/>
        <flag name="no-ssh-ecdsa" help="Offer no ECDSA key"/>
      </choice>
      <choice>
        <flag name="ssh-ed25519" help="Offer an Ed25519 key"/>
        <flag name="no-ssh-ed25519" help="Offer no Ed25519 key"/>
      </choice>
      <inert names="no-ssh-dss ssh-dss"/>
    </container>
    <container name="hostkey-algorithm-list" help="The same, as newer releases of Junos spell it">
      <flag name="rsa" help="Offer an RSA key"/>
      <flag name="ecdsa-sha2-nistp256" help="Offer an ECDSA key"/>
      <flag name="ed25519" help="Offer an Ed25519 key"/>
      <unsupported names="ecdsa-sha2-nistp384 ecdsa-sha2-nistp521"/>
    </container>
    <container name="rekey" help="When a connection gets new keys">
      <leaf name="data-limit" type="uint" range="51200..4294967295" help="After this many bytes"/>
      <leaf name="time-limit" type="uint" range="1..1440" help="After this many minutes"/>
    </container>
  </under>

  <under path="system services netconf ssh">
    <use name="connection-limits"/>
  </under>

  <define name="connection-limits">
    <leaf name="connection-limit" type="uint" range="1..250" help="Connections at once, in each routing instance"/>
    <leaf name="rate-limit" type="uint" range="1..250" help="New connections a minute, in each routing instance"/>
  </define>
</schema>
