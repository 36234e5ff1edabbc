/* Shows output a screen at a time.
 *
 * While the pager waits, nothing reads the reply, and so the router waits too.
 * It remembers a bounded number of lines, for scrolling back. */
#pragma once

#include "cli/terminal/terminal.h"

struct pager;

struct pager *pager_new(struct terminal *terminal);
void pager_free(struct pager *pager);

/* Returns false once the operator has quit. */
bool pager_show(struct pager *pager, const char *line);
