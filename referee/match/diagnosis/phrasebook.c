#include "match/diagnosis/phrasebook.h"

#include "base/memory.h"

static const Phrasebook phrasebooks[] = {
    {
        .language = "python",
        .send_ready = "print(json.dumps({\"ready\": True}), flush=True)",
        .send_move = "print(json.dumps({\"move\": move}), flush=True)",
        .read_lines = "for line in sys.stdin:",
        .read_all = "sys.stdin.read(), readlines() or json.load(sys.stdin)",
        .prompt = "input(...)",
        .debug = "print(..., file=sys.stderr)",
        .clock = "time.monotonic()",
        .scratch = "tempfile.gettempdir()",
    },
    {
        .language = "lisp",
        .send_ready = "(format t \"{\\\"ready\\\":true}~%\") (finish-output)",
        .send_move = "(format t \"{\\\"move\\\":~d}~%\" move) (finish-output)",
        .send_named_move = "(format t \"{\\\"move\\\":\\\"~a\\\"}~%\" move) (finish-output)",
        .read_lines = "(loop for line = (read-line *standard-input* nil) while line do ...)",
        .read_all = "a loop that collects every line first",
        .prompt = "an extra (read) or (read-line)",
        .debug = "(format *error-output* ...)",
        .clock = "(get-internal-real-time)",
        .scratch = "(sb-ext:posix-getenv \"TMPDIR\")",
    },
    {
        .language = "java",
        .send_ready = "System.out.println(\"{\\\"ready\\\":true}\"); System.out.flush();",
        .send_move = "System.out.println(\"{\\\"move\\\":\" + move + \"}\"); System.out.flush();",
        .send_named_move =
            "System.out.println(\"{\\\"move\\\":\\\"\" + move + \"\\\"}\"); System.out.flush();",
        .read_lines = "while ((line = reader.readLine()) != null)",
        .read_all = "readAllBytes() or a loop that collects every line first",
        .prompt = "an extra nextLine() or nextInt()",
        .debug = "System.err.println(...)",
        .clock = "System.nanoTime()",
        .scratch = "System.getenv(\"TMPDIR\")",
    },
    {
        .language = "javascript",
        .send_ready = "console.log(JSON.stringify({ready: true}))",
        .send_move = "console.log(JSON.stringify({move}))",
        .read_lines = "readline.createInterface({input: process.stdin}).on(\"line\", ...)",
        .read_all = "fs.readFileSync() or the \"end\" event",
        .prompt = "question(...)",
        .debug = "console.error(...)",
        .clock = "performance.now()",
        .scratch = "os.tmpdir()",
    },
    {
        .language = "c",
        .send_ready = "printf(\"{\\\"ready\\\":true}\\n\"); fflush(stdout);",
        .send_move = "printf(\"{\\\"move\\\":%d}\\n\", move); fflush(stdout);",
        .send_named_move = "printf(\"{\\\"move\\\":\\\"%s\\\"}\\n\", move); fflush(stdout);",
        .read_lines = "while (fgets(line, sizeof line, stdin))",
        .read_all = "fread() or a loop that runs until EOF",
        .prompt = "an extra scanf() or getchar()",
        .debug = "fprintf(stderr, ...)",
        .clock = "timespec_get()",
        .scratch = "getenv(\"TMPDIR\")",
    },
    {
        .language = "c++",
        .send_ready = "std::cout << \"{\\\"ready\\\":true}\" << std::endl;",
        .send_move = "std::cout << \"{\\\"move\\\":\" << move << \"}\" << std::endl;",
        .send_named_move = "std::cout << \"{\\\"move\\\":\\\"\" << move << \"\\\"}\" << std::endl;",
        .read_lines = "while (std::getline(std::cin, line))",
        .read_all = "std::cin.rdbuf() or a loop that collects every line first",
        .prompt = "an extra std::cin >> or getline()",
        .debug = "std::cerr << ...",
        .clock = "std::chrono::steady_clock",
        .scratch = "std::getenv(\"TMPDIR\")",
    },
    {
        .language = "rust",
        .send_ready = "println!(\"{{\\\"ready\\\":true}}\");",
        .send_move = "println!(\"{{\\\"move\\\":{}}}\", chosen);",
        .send_named_move = "println!(\"{{\\\"move\\\":\\\"{}\\\"}}\", chosen);",
        .read_lines = "for line in std::io::stdin().lines()",
        .read_all = "read_to_string() or collect()",
        .prompt = "an extra read_line()",
        .debug = "eprintln!(...)",
        .clock = "std::time::Instant",
        .scratch = "std::env::temp_dir()",
    },
    {
        .language = "go",
        .send_ready = "fmt.Println(`{\"ready\":true}`)",
        .send_move = "fmt.Printf(\"{\\\"move\\\":%d}\\n\", move)",
        .send_named_move = "fmt.Printf(\"{\\\"move\\\":%q}\\n\", move)",
        .read_lines = "for scanner.Scan() { ... }",
        .read_all = "io.ReadAll() or a loop that collects every line first",
        .prompt = "an extra fmt.Scan()",
        .debug = "fmt.Fprintln(os.Stderr, ...)",
        .clock = "time.Since()",
        .scratch = "os.TempDir()",
    },
    {
        .language = "shell",
        .send_ready = "echo '{\"ready\":true}'",
        .send_move = "echo \"{\\\"move\\\":$move}\"",
        .send_named_move = "echo \"{\\\"move\\\":\\\"$move\\\"}\"",
        .read_lines = "while read -r line; do ...; done",
        .read_all = "$(cat)",
        .prompt = "an extra read",
        .debug = "echo ... >&2",
        .clock = "date +%s%N",
        .scratch = "$TMPDIR",
    },
};

static const Phrasebook plain_words = {
    .language = "unknown",
    .send_ready = "print {\"ready\":true} and a newline, then flush stdout",
    .send_move = "print a line such as {\"move\":4}, then flush stdout",
    .send_named_move = "print a line such as {\"move\":\"NAME\"}, then flush stdout",
    .read_lines = "read a line, answer it, repeat",
    .read_all = "a call that reads the whole input",
    .prompt = "one for a name or a level",
    .debug = "standard error",
    .clock = "the clock",
    .scratch = "$TMPDIR",
};

const Phrasebook *phrasebook_for(const char *language)
{
    for (size_t i = 0; i < COUNT_OF(phrasebooks); i++)
        if (string_equal(phrasebooks[i].language, language))
            return &phrasebooks[i];
    return &plain_words;
}
