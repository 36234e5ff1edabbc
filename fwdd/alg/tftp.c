/* TFTP (RFC 1350): the server answers a request from a new port of its own. */
#include "fwdd/alg/control.h"
#include "fwdd/packet/bytes.h"

#include <arpa/tftp.h>

static bool is_request(const struct packet *packet)
{
	if (packet_transport_size(packet) < sizeof(struct rte_udp_hdr) + sizeof(uint16_t))
		return false;

	uint16_t opcode = ntohs(load16(packet_transport(packet) + sizeof(struct rte_udp_hdr)));
	return opcode == RRQ || opcode == WRQ;
}

enum drop_reason tftp_follow(struct worker *worker, struct control *control, struct wing *wing,
                             struct packet *packet)
{
	if (wing_direction(wing) != FORWARD || !is_request(packet) ||
	    worker->snapshot->flow.alg_disabled[ALG_TFTP])
		return DROP_NONE;
	return control_expect(worker, control, wing, wing->key.ports[SOURCE],
	                      wing_opposite(wing)->key.ports[DESTINATION])
	               ? DROP_NONE
	               : DROP_ALG;
}
