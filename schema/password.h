/* Login passwords, which a configuration holds only as hashes. */
#pragma once

#include "schema/report.h"
#include "schema/tree.h"

/* A crypt(3) hash with a new salt; NULL if the password is too short. */
char *password_hash(const char *password, GError **error);

/* Turns each `plain-text-password-value` of a newly loaded tree into an `encrypted-password`. */
bool tree_hash_passwords(struct tree *tree, struct report *report);
