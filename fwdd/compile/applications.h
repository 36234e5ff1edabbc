/* `applications`, and the statements that name them. */
#pragma once

#include "fwdd/compile/compiler.h"

const struct application *any_application(struct compiler *compiler);

/* Fills `list` from the `application` statement of a match. */
void compile_application_list(struct compiler *compiler, const struct node *match,
                              application_list *list);

static inline bool protocol_has_ports(uint8_t protocol)
{
	return protocol == IPPROTO_TCP || protocol == IPPROTO_UDP || protocol == IPPROTO_SCTP;
}
