/* What the schema's tests share. Each expect_ function fails the test if it does not hold. */
#pragma once

#include "schema/load.h"
#include "schema/print.h"
#include "tests/run_suite.h"

#define ZONE_PAIR "security policies from-zone a to-zone b"

struct tree *load(const char *text);
struct tree *load_into(const struct tree *base, enum load_action action, const char *level,
                       const char *text);
char *print(const struct tree *tree, enum syntax syntax);
void edit(struct tree *tree, const char *level, const char *command);

/* The tree equals what `text` loads as. */
void expect_tree(const struct tree *tree, const char *text);
void expect_same(const char *text, const char *clean);
void expect_printed(const struct tree *tree, struct print_options options, const char *text);

/* Some finding's text holds `part`. */
void expect_finding(const struct report *report, enum finding_kind kind, const char *part);
void expect_load_error(const char *text, const char *part);

/* The command fails with such an error, and changes nothing. Returns the error's column. */
int expect_refused(struct tree *tree, const char *command, const char *part);

/* Runs `count` commands that are drawn from the whole schema, some of them wrong. */
void edit_at_random(struct tree *tree, GRand *random, unsigned count);
