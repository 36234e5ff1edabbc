#!/bin/sh
# For CI: fails unless the gateway of examples/internet-for-tenants would commit, would
# let the Internet reach blue's web server, and would keep it from red's.
outside="interface ge-0/0/0.0 source-ip 203.0.113.99 protocol tcp"

exec savin check "${1:-$(dirname "$0")/../internet-for-tenants/gateway.conf}" \
	--pass "$outside destination-ip 203.0.113.1 destination-port 80" \
	--drop "$outside destination-ip 203.0.113.21 destination-port 80" \
	--drop "$outside destination-ip 203.0.113.1 destination-port 22"
