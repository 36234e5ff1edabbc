/* The `from` of a filter's term. */
#pragma once

#include "fwdd/compile/compiler.h"

void compile_term_addresses(struct compiler *compiler, struct filter_term *term,
                            const struct node *from, int family);
void compile_term_conditions(struct compiler *compiler, struct filter_term *term,
                             const struct node *from, int family);

/* Whether TCP flags meet a condition like "syn & !ack". Returns -1 if it is malformed. */
int tcp_flags_meet(const char *condition, uint8_t flags);
