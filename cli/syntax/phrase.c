#include "cli/syntax/phrase.h"

#include "cli/rpc/request.h"
#include "common/array.h"

/* A fixed word that may come next: a command, a parameter's name, or one of its values. */
struct keyword {
	const char *name;
	const char *help;
	const struct command *command;
	const struct parameter *parameter;
	bool is_value;
};

/* How well a typed word fits a keyword. Only the best fits compete. */
enum fit {
	FIT_NONE,
	FIT_UNLISTED,
	FIT_PREFIX,
	FIT_EXACT,
};

struct phrase phrase_start(const struct command *root, const struct line *line, unsigned first,
                           unsigned end)
{
	return (struct phrase){line, first, end, root, request_new("arguments", NULL)};
}

void phrase_clear(struct phrase *phrase)
{
	xmlFreeNode(phrase->arguments);
}

bool mistake_at(struct mistake *mistake, size_t offset, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	*mistake = (struct mistake){offset, g_strdup_vprintf(format, arguments)};
	va_end(arguments);
	return false;
}

void mistake_clear(struct mistake *mistake)
{
	g_free(mistake->message);
}

static bool is_given(const struct phrase *phrase, const struct parameter *parameter)
{
	return xml_child(phrase->arguments, parameter->element);
}

static bool is_available(const struct phrase *phrase, const struct parameter *parameter)
{
	if (phrase->awaiting)
		return parameter == phrase->awaiting;
	if (parameter->after &&
	    !(phrase->latest && g_str_equal(phrase->latest->name, parameter->after)))
		return false;
	array_foreach(const struct parameter, other, phrase->command->parameters)
		if (parameter->choice && other->choice == parameter->choice &&
		    is_given(phrase, other))
			return false;
	return !is_given(phrase, parameter);
}

GPtrArray *phrase_open_parameters(const struct phrase *phrase)
{
	GPtrArray *parameters = g_ptr_array_new();

	array_foreach(struct parameter, parameter, phrase->command->parameters)
		if ((parameter->positional || phrase->awaiting) && is_available(phrase, parameter))
			g_ptr_array_add(parameters, parameter);
	return parameters;
}

static void add_keyword(GPtrArray *keywords, struct keyword keyword)
{
	g_ptr_array_add(keywords, g_memdup2(&keyword, sizeof keyword));
}

static GPtrArray *next_keywords(const struct phrase *phrase)
{
	GPtrArray *keywords = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GPtrArray) open = phrase_open_parameters(phrase);

	array_foreach(const struct command, command, phrase->command->commands)
		if (!phrase->latest)
			add_keyword(keywords,
			            (struct keyword){command->name, command->help, command});
	array_foreach(const struct parameter, named, phrase->command->parameters)
		if (!phrase->awaiting && !named->positional && is_available(phrase, named))
			add_keyword(keywords,
			            (struct keyword){named->name, named->help, NULL, named});
	array_foreach(const struct parameter, parameter, open)
		array_foreach(const struct parameter_value, value, parameter->values)
			add_keyword(keywords, (struct keyword){value->name, value->help, NULL,
			                                       parameter, true});
	return keywords;
}

void phrase_add_keywords(const struct phrase *phrase, const char *prefix, GPtrArray *choices)
{
	g_autoptr(GPtrArray) keywords = next_keywords(phrase);

	array_foreach(const struct keyword, keyword, keywords)
		if (keyword->help && g_str_has_prefix(keyword->name, prefix))
			choices_add(choices, CHOICE_KEYWORD, keyword->name, keyword->help);
}

static enum fit fit_of(const struct keyword *keyword, const struct word *word)
{
	if (word->quoted || !g_str_has_prefix(keyword->name, word->text))
		return FIT_NONE;
	if (g_str_equal(keyword->name, word->text))
		return FIT_EXACT;
	return keyword->help ? FIT_PREFIX : FIT_UNLISTED;
}

/* Returns how many keywords fit best, and one of them. */
static unsigned match_keyword(const struct phrase *phrase, const struct word *word,
                              struct keyword *match)
{
	g_autoptr(GPtrArray) keywords = next_keywords(phrase);
	enum fit best = FIT_UNLISTED;
	unsigned count = 0;

	array_foreach(const struct keyword, keyword, keywords) {
		enum fit fit = fit_of(keyword, word);

		if (fit < best)
			continue;
		count = fit == best ? count + 1 : 1;
		best = fit;
		*match = *keyword;
	}
	return count;
}

static void give(struct phrase *phrase, const struct parameter *parameter, const char *value)
{
	request_add(phrase->arguments, parameter->element, value);
	phrase->latest = parameter;
	phrase->awaiting = NULL;
}

static void take_keyword(struct phrase *phrase, const struct keyword *keyword)
{
	if (keyword->command)
		phrase->command = keyword->command;
	else if (keyword->is_value)
		give(phrase, keyword->parameter, keyword->name);
	else if (keyword->parameter->is_flag)
		give(phrase, keyword->parameter, NULL);
	else
		phrase->latest = phrase->awaiting = keyword->parameter;
}

/* `error` is left unset if no value may stand here. */
static bool take_value(struct phrase *phrase, const struct word *word, GError **error)
{
	g_autoptr(GPtrArray) open = phrase_open_parameters(phrase);

	array_foreach(const struct parameter, parameter, open) {
		g_clear_error(error);
		g_autofree char *value = parameter_check(parameter, word->text, error);

		if (value) {
			give(phrase, parameter, value);
			return true;
		}
	}
	return false;
}

static bool reject_ambiguous(const struct phrase *phrase, const struct word *word,
                             struct mistake *mistake)
{
	g_autoptr(GPtrArray) choices = choices_new();

	phrase_add_keywords(phrase, word->text, choices);
	choices_sort(choices);
	g_autofree char *listing = g_strchomp(choices_listing(choices));
	return mistake_at(mistake, word->start, "'%s' is ambiguous.\n%s", word->text, listing);
}

static bool reject(const struct phrase *phrase, const struct word *word, const GError *cause,
                   struct mistake *mistake)
{
	if (cause)
		return mistake_at(mistake, word->start, "syntax error: %s", cause->message);
	if (phrase->next == 0)
		return mistake_at(mistake, word->start, "unknown command.");
	return mistake_at(
		mistake, word->start, "syntax error%s.",
		phrase->command->commands->len && !phrase->latest ? ", expecting <command>" : "");
}

bool phrase_read(struct phrase *phrase, struct mistake *mistake)
{
	for (; phrase->next < phrase->end; phrase->next++) {
		const struct word *word = line_word(phrase->line, phrase->next);
		g_autoptr(GError) cause = NULL;
		struct keyword keyword;
		unsigned matches = match_keyword(phrase, word, &keyword);

		if (matches == 1)
			take_keyword(phrase, &keyword);
		else if (take_value(phrase, word, &cause))
			continue;
		else if (matches)
			return reject_ambiguous(phrase, word, mistake);
		else
			return phrase->command->rest || reject(phrase, word, cause, mistake);
	}
	return true;
}

static const char *first_missing(const struct phrase *phrase)
{
	if (phrase->awaiting)
		return phrase->awaiting->name;
	if (!phrase->command->rpc && !phrase->command->action)
		return "command";
	array_foreach(const struct parameter, parameter, phrase->command->parameters)
		if (parameter->mandatory && !is_given(phrase, parameter))
			return parameter->name;
	return NULL;
}

bool phrase_is_whole(const struct phrase *phrase)
{
	return !first_missing(phrase);
}

bool phrase_finish(struct phrase *phrase, struct mistake *mistake)
{
	const struct command *command = phrase->command;
	const char *missing = first_missing(phrase);

	if (missing)
		return mistake_at(mistake, line_offset(phrase->line, phrase->end),
		                  "syntax error, expecting <%s>.", missing);
	xmlNodeSetName(phrase->arguments, BAD_CAST(command->rpc ?: command->action));
	if (command->implies)
		request_add(phrase->arguments, command->implies, NULL);
	return true;
}
