/* `security flow`, `security alg` and `security forwarding-options`. */
#include "fwdd/compile/backend.h"
#include "fwdd/compile/compiler.h"

static bool mode_is(const struct node *config, const char *family, const char *mode)
{
	const struct node *families = node_get(config, "security forwarding-options family");
	return g_str_equal(node_string(node_get(families, family), "mode", ""), mode);
}

/* With no `security` stanza this is a router's configuration. `family mpls mode
 * packet-based` with no policies is how an SRX was made one before Junos 24.2. */
static bool is_packet_based(const struct node *config, const char *family)
{
	bool mpls_packet_based = mode_is(config, "mpls", "packet-based");

	if (mode_is(config, family, "packet-based") || !node_has(config, "security"))
		return true;
	return mpls_packet_based && !node_has(config, "security policies") &&
	       !mode_is(config, family, "flow-based");
}

bool forwarding_is_firewall(const struct node *config)
{
	return !is_packet_based(config, "inet") || !is_packet_based(config, "inet6");
}

static void read_tcp_session(struct flow_options *flow, const struct node *tcp)
{
	flow->no_syn_check = node_has(tcp, "no-syn-check");
	flow->no_sequence_check = node_has(tcp, "no-sequence-check");
	flow->rst_sequence_check = node_has(tcp, "rst-sequence-check");
	flow->strict_syn_check = node_has(tcp, "strict-syn-check");
	flow->rst_invalidate_session = node_has(tcp, "rst-invalidate-session");
	flow->fin_invalidate_session = node_has(tcp, "fin-invalidate-session");
	flow->tcp_initial_timeout = node_uint(tcp, "tcp-initial-timeout", 20);
}

static void read_aging(struct compiler *compiler, const struct node *aging)
{
	struct flow_options *flow = &compiler->snapshot->flow;

	flow->early_ageout = node_uint(aging, "early-ageout", 20);
	flow->high_watermark = node_uint(aging, "high-watermark", 100);
	flow->low_watermark = node_uint(aging, "low-watermark", flow->high_watermark);
	if (flow->low_watermark > flow->high_watermark)
		report_error(compiler->report, node_get(aging, "low-watermark"),
		             "it is above the high-watermark of %u; lower it",
		             flow->high_watermark);
}

void compile_flow_options(struct compiler *compiler)
{
	const struct node *config = compiler->config;
	const struct node *node = node_get(config, "security flow");
	struct flow_options *flow = &compiler->snapshot->flow;

	flow->inet_packet_based = is_packet_based(config, "inet");
	flow->inet6_packet_based = is_packet_based(config, "inet6");
	if (mode_is(config, "inet6", "drop"))
		list_foreach(unit, compiler->snapshot->units)
			unit->inet6 = false;

	read_tcp_session(flow, node_get(node, "tcp-session"));
	read_aging(compiler, node_get(node, "aging"));
	flow->tcp_mss = node_uint(node, "tcp-mss all-tcp mss", 0);
	flow->drop_flow_percent = node_uint(node, "drop-flow max-sessions", 10);
	flow->alg_disabled[ALG_FTP] = node_has(config, "security alg ftp disable");
	flow->alg_disabled[ALG_TFTP] = node_has(config, "security alg tftp disable");
}
