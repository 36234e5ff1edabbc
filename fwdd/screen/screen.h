/* Screens: the checks that a zone makes of the packets that arrive from it.
 *
 * The pipeline calls these only while some zone has a screen. Each function that
 * returns a bool gives false if it has taken the packet. */
#pragma once

#include "fwdd/flow/decide.h"
#include "fwdd/worker.h"

/* What all workers share. */
struct screens *screens_new(void);
void screens_free(struct screens *screens);

bool snapshot_has_screens(const struct snapshot *snapshot);

/* IP options, fragments and ICMP, as they arrive. */
bool screen_header(struct worker *worker, const struct packet *packet);
/* A fragment that overlaps another. Reassembly drops it with or without a screen. */
void screen_note_overlap(struct worker *worker, const struct packet *fragment);

/* The stage for every whole packet: TCP flags and floods. */
void screen_batch(struct worker *worker, struct batch *batch);

/* A packet that has no session, before its policy is looked up and after one has permitted it. */
bool screen_first_packet(struct worker *worker, struct packet *packet);
bool screen_permitted_packet(struct worker *worker, const struct packet *packet);

/* The session limit that a new flow would exceed, or SCREEN_CHECKS. It counts nothing. */
enum screen_check screen_limit_reached(const struct worker *worker, const struct screen *screen,
                                       const struct flow_key *key);

void screen_note_open(struct worker *worker, const struct packet *packet, struct session *session);
/* For a session that is SESSION_LIMITED. */
void screen_note_close(struct worker *worker, const struct session *session);
