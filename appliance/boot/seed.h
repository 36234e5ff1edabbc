/* The first configuration of a machine that nobody types at. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct seed {
	const char *source; /* for the operator; NULL if there is no seed */
	GBytes *user_data;  /* a configuration in any syntax, or a #cloud-config; may be NULL */
	char *meta_data;    /* any text that holds SSH public keys; may be NULL */
};

/* From a `cidata` volume, or else from EC2, which is asked through `interface`. */
bool seed_find(struct seed *seed, const char *interface, GError **error);
bool seed_ask_ec2(struct seed *seed, const char *interface, GError **error);

/* The text of a configuration that would commit, or NULL. The keys go to the user `admin`. */
char *seed_configuration(const struct seed *seed, GError **error);
