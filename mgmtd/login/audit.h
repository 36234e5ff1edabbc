/* The record of who did what, under Junos's tags. One that savin-logd does not
 * take goes to mgmtd's own log instead. */
#pragma once

#include <stdbool.h>

/* `line` is in full words, and holds no secret of the configuration. */
void audit_command(const char *user, const char *line, bool permitted);
void audit_change(const char *user, const char *line);
void audit_commit(const char *user, const char *client, const char *comment);

void audit_login(const char *user, const char *class, const char *terminal, const char *from);
void audit_logout(const char *user);
