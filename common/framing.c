#include "common/framing.h"

#include "common/rpc_error.h"

#include <errno.h>
#include <unistd.h>

#define DELIMITER_SIZE (sizeof MESSAGE_DELIMITER - 1)
#define END_OF_CHUNKS "\n##\n"
#define MAX_CHUNK_HEADER (sizeof "#4294967295\n" - 1)
#define READ_SIZE 65536

/* A message on its way in. */
struct arrival {
	struct inbox *inbox;
	GString *text;
	size_t size, limit;
};

static bool read_more(struct inbox *inbox)
{
	char bytes[READ_SIZE];

	if (inbox->wait && !inbox->wait(inbox->context))
		return false;

	ssize_t size = TEMP_FAILURE_RETRY(read(inbox->fd, bytes, sizeof bytes));
	if (size > 0)
		g_string_append_len(inbox->received, bytes, size);
	return size > 0;
}

static void take(struct arrival *arrival, size_t size)
{
	GString *received = arrival->inbox->received;

	g_string_append_len(arrival->text, received->str,
	                    MIN(size, arrival->limit - arrival->text->len));
	g_string_erase(received, 0, size);
	arrival->size += size;
}

static bool read_delimited(struct arrival *arrival)
{
	GString *received = arrival->inbox->received;
	const char *end;

	while (!(end = memmem(received->str, received->len, MESSAGE_DELIMITER, DELIMITER_SIZE))) {
		take(arrival, received->len - MIN(received->len, DELIMITER_SIZE));
		if (!read_more(arrival->inbox))
			return false;
	}
	take(arrival, end - received->str);
	g_string_erase(received, 0, DELIMITER_SIZE);
	return true;
}

/* The next line that is not blank, cut where no header could go on; NULL at the end. */
static char *read_header(struct inbox *inbox)
{
	GString *received = inbox->received;

	do {
		g_string_erase(received, 0, strspn(received->str, " \t\r\n"));

		const char *end = memchr(received->str, '\n', MIN(received->len, MAX_CHUNK_HEADER));
		if (end || received->len >= MAX_CHUNK_HEADER) {
			size_t size = end ? (size_t)(end - received->str) : MAX_CHUNK_HEADER;
			char *header = g_strndup(received->str, size);
			g_string_erase(received, 0, size + !!end);
			return header;
		}
	} while (read_more(inbox));
	return NULL;
}

static bool read_chunk(struct arrival *arrival, size_t size)
{
	while (size) {
		if (!arrival->inbox->received->len && !read_more(arrival->inbox))
			return false;

		size_t part = MIN(size, arrival->inbox->received->len);
		take(arrival, part);
		size -= part;
	}
	return true;
}

static bool read_chunks(struct arrival *arrival)
{
	for (;;) {
		g_autofree char *header = read_header(arrival->inbox);
		guint64 size;

		if (!header || g_str_equal(header, "##"))
			return header;
		if (header[0] != '#' || header[1] == '0' ||
		    !g_ascii_string_to_unsigned(header + 1, 10, 1, G_MAXUINT32, &size, NULL)) {
			arrival->inbox->lost = true;
			return true;
		}
		if (!read_chunk(arrival, size))
			return false;
	}
}

GString *inbox_take(struct inbox *inbox, size_t limit, GError **error)
{
	g_autoptr(GString) text = g_string_new(NULL);
	struct arrival arrival = {inbox, text, .limit = limit};

	if (inbox->lost || !(inbox->chunked ? read_chunks(&arrival) : read_delimited(&arrival)))
		return NULL;
	if (inbox->lost) {
		refuse(error, TAG_MALFORMED_MESSAGE, NULL,
		       "a chunk must begin with '#' and its size; closing the session");
	} else if (arrival.size > limit) {
		g_autofree char *most = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
		refuse(error, TAG_TOO_BIG, NULL, "the request is larger than the limit of %s",
		       most);
	}
	return g_steal_pointer(&text);
}

static bool write_all(int fd, const char *bytes, size_t size)
{
	while (size) {
		ssize_t written = TEMP_FAILURE_RETRY(write(fd, bytes, size));
		if (written < 0)
			return false;
		bytes += written;
		size -= written;
	}
	return true;
}

bool frame_write(int fd, bool chunked, const char *bytes, size_t size)
{
	if (!chunked)
		return write_all(fd, bytes, size);

	g_autoptr(GString) chunk = g_string_new(NULL);
	g_string_printf(chunk, "\n#%zu\n", size);
	g_string_append_len(chunk, bytes, size);
	return write_all(fd, chunk->str, chunk->len);
}

bool frame_end(int fd, bool chunked)
{
	const char *end = chunked ? END_OF_CHUNKS : MESSAGE_DELIMITER;

	return write_all(fd, end, strlen(end));
}
