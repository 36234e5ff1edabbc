/* bfd-liveness-detection, as a profile of bfdd's that a protocol then names. */
#include "routing/compile/scope.h"

#define MULTIPLIER 3

const char *bfd_profile(const struct scope *scope, const struct node *bfd)
{
	unsigned both = node_uint(bfd, "minimum-interval", 0);
	unsigned transmit = node_uint(bfd, "transmit-interval minimum-interval", both);
	unsigned receive = node_uint(bfd, "minimum-receive-interval", both);
	unsigned multiplier = node_uint(bfd, "multiplier", MULTIPLIER);

	if (!transmit || !receive)
		report_error(scope->report, bfd, "BFD needs a rate each way; add minimum-interval");

	struct stanza *profile = stanza_add(stanza_add(scope_daemon(scope, "bfdd"), "bfd"),
	                                    "profile bfd-%u-%u-%u", transmit, receive, multiplier);
	stanza_add(profile, "transmit-interval %u", transmit);
	stanza_add(profile, "receive-interval %u", receive);
	stanza_add(profile, "detect-multiplier %u", multiplier);
	return profile->key + strlen("profile ");
}
