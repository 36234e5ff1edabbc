/* `applications`, and the statements that name them. */
#pragma once

#include "fwdd/compile/compiler.h"

const struct application *any_application(struct compiler *compiler);

/* Fills `list` from the `application` statement of a match. */
void compile_application_list(struct compiler *compiler, const struct node *match,
                              application_list *list);

/* The number of an ICMP or ICMPv6 type, or -1 if none has this name. */
int icmp_type_named(int family, const char *name);
