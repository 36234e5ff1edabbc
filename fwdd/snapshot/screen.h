/* A `security screen ids-option`: what a zone checks in the packets that arrive from it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum screen_check {
	SCREEN_ICMP_FLOOD,
	SCREEN_UDP_FLOOD,
	SCREEN_WINNUKE,
	SCREEN_PORT_SCAN,
	SCREEN_UDP_PORT_SCAN,
	SCREEN_ICMP_SWEEP,
	SCREEN_TCP_SWEEP,
	SCREEN_UDP_SWEEP,
	SCREEN_TEAR_DROP,
	SCREEN_SYN_FLOOD,
	SCREEN_SYN_FLOOD_SOURCE,
	SCREEN_SYN_FLOOD_DESTINATION,
	SCREEN_SPOOFING,
	SCREEN_PING_DEATH,
	SCREEN_SOURCE_ROUTE,
	SCREEN_LAND,
	SCREEN_SYN_FRAGMENT,
	SCREEN_TCP_NO_FLAG,
	SCREEN_UNKNOWN_PROTOCOL,
	SCREEN_BAD_OPTION,
	SCREEN_RECORD_ROUTE,
	SCREEN_TIMESTAMP_OPTION,
	SCREEN_SECURITY_OPTION,
	SCREEN_LOOSE_SOURCE_ROUTE,
	SCREEN_STRICT_SOURCE_ROUTE,
	SCREEN_STREAM_OPTION,
	SCREEN_ICMP_FRAGMENT,
	SCREEN_ICMP_LARGE,
	SCREEN_SYN_FIN,
	SCREEN_FIN_NO_ACK,
	SCREEN_SOURCE_SESSION_LIMIT,
	SCREEN_DESTINATION_SESSION_LIMIT,
	SCREEN_BLOCK_FRAGMENT,
	SCREEN_CHECKS,
};

struct screen {
	const char *name;
	bool alarm_without_drop;
	/* 0 for a check that is off; otherwise its threshold, or 1 if it has none. */
	uint32_t limits[SCREEN_CHECKS];
};

struct screen_check_info {
	const char *statement; /* that turns it on */
	const char *element;   /* of its counter, in XML */
	const char *title;     /* of its counter, in text */
	const char *alarm;     /* its name in the log */
	const char *threshold; /* the statement that sets its limit, or NULL */
	uint32_t usual;        /* its limit without that statement */
};

extern const struct screen_check_info screen_checks[SCREEN_CHECKS];
