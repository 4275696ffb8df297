#include "keyboard.h"

#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

#define CONTROL(letter) ((letter)&0x1f)
#define ESCAPE 0x1b
// The rest of an arrow key's sequence follows its first byte sooner than a finger could.
#define SEQUENCE_MILLISECONDS 50

static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static struct termios original;
static EditLine *editor;
static const char *current_prompt;
static int interruption;

static void show(const char *text) { (void)!write(STDOUT_FILENO, text, strlen(text)); }

// Ctrl-C is a key like any other here, so that what was typed before it is carried out first.
static void enter_raw_mode(void) {
    struct termios raw = original;
    raw.c_lflag &= ~(ICANON | ECHO | ISIG | IEXTEN);
    raw.c_iflag &= ~IXON;
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
}

static void restore(void) {
    show("\033[0m\033[2J\033[?25h\033[?1049l");
    tcsetattr(STDIN_FILENO, TCSANOW, &original);
}

static void restore_and_die(int number) {
    restore();
    signal(number, SIG_DFL);
    raise(number);
}

static void interrupt_reading(int number) { (void)number; }

static bool input_within(int milliseconds) {
    struct pollfd request = {.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&request, 1, milliseconds) > 0;
}

static char *give_prompt(EditLine *unused) {
    (void)unused;
    return (char *)current_prompt;
}

static int give_character(EditLine *unused, wchar_t *result) {
    (void)unused;
    int character;
    do {
        character = keyboard_character();
    } while (character == KEYBOARD_RESIZED);
    if (character < 0) {
        interruption = character;
        return 0;
    }
    *result = character;
    return 1;
}

bool keyboard_take(void) {
    if (tcgetattr(STDIN_FILENO, &original) != 0) return false;
    setlocale(LC_CTYPE, "C.UTF-8");
    editor = el_init("readout", stdin, stdout, stderr);
    if (editor == NULL) return false;
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_PROMPT, give_prompt);
    el_wset(editor, EL_GETCFN, give_character);
    el_set(editor, EL_SETTY, "-d", "-isig", NULL);
    el_set(editor, EL_SETTY, "-x", "-isig", "-icanon", "-echo", NULL);
    for (size_t index = 0; index < sizeof fatal_signals / sizeof *fatal_signals; index++) {
        signal(fatal_signals[index], restore_and_die);
    }
    sigaction(SIGWINCH, &(struct sigaction){.sa_handler = interrupt_reading}, NULL);
    enter_raw_mode();
    show("\033[?1049h\033[?25l");
    return true;
}

void keyboard_release(void) {
    el_end(editor);
    restore();
    for (size_t index = 0; index < sizeof fatal_signals / sizeof *fatal_signals; index++) {
        signal(fatal_signals[index], SIG_DFL);
    }
    signal(SIGWINCH, SIG_DFL);
}

int keyboard_character(void) {
    mbstate_t state = {0};
    while (true) {
        char byte;
        ssize_t count = read(STDIN_FILENO, &byte, 1);
        if (count < 0 && errno == EINTR) return KEYBOARD_RESIZED;
        if (count <= 0 || byte == CONTROL('C')) return KEYBOARD_ENDED;
        if (byte == ESCAPE && !input_within(SEQUENCE_MILLISECONDS)) return KEYBOARD_ESCAPE;
        wchar_t character;
        size_t length = mbrtowc(&character, &byte, 1, &state);
        if (length == (size_t)-1) state = (mbstate_t){0};
        if (length <= 1) return character;
    }
}

bool keyboard_has_input(void) { return input_within(0); }

const char *keyboard_line(const char *prompt, const char *const *choices, int count, bool *ended) {
    History *recalled = history_init();
    HistEvent event;
    history(recalled, &event, H_SETSIZE, count + 1);
    for (int index = count - 1; index >= 0; index--) history(recalled, &event, H_ENTER, choices[index]);
    el_set(editor, EL_HIST, history, recalled);
    el_resize(editor);
    current_prompt = prompt;
    interruption = 0;
    show("\033[?25h");
    int length;
    const char *line = el_gets(editor, &length);
    fflush(stdout);
    enter_raw_mode();
    show("\033[?25l");
    history_end(recalled);
    *ended = interruption == KEYBOARD_ENDED;
    return interruption == 0 ? line : NULL;
}
