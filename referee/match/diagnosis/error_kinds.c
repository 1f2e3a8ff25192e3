/* Ordinary errors, which share the cause `crashed`. We name each in our own words, because the
 * engine's are private. */
#include "base/memory.h"
#include "match/diagnosis/finding.h"

typedef struct {
    const char *const *signs;
    const char *explanation;
} ErrorKind;

/* The first that fits is taken. A newline before a sign tells an error from quoted source code. */
static const ErrorKind error_kinds[] = {
    {SIGNS("\nNameError: ", "\nUnboundLocalError: ", "\nReferenceError: ",
           "Unhandled UNBOUND-VARIABLE", "Unhandled UNDEFINED-FUNCTION"),
     "It used a name that is not defined. Check the spelling, and that it is set before it is "
     "used."},
    {SIGNS("\nAttributeError: ", " is not a function\n"),
     "It used a method or a field that the value does not have. Check the spelling, and what type "
     "the value is."},
    {SIGNS("invalid number of arguments", " positional argument", "unexpected keyword argument"),
     "It called a function with the wrong arguments. Compare the call with the definition."},
    {SIGNS("Assignment to constant variable", "object does not support item assignment",
           "java.lang.UnsupportedOperationException"),
     "It tried to change something that cannot be changed, such as a constant or a fixed list. "
     "Change a copy, or declare it so that it can change."},
    {SIGNS("\nTypeError: ", "java.lang.ClassCastException", "TYPE-ERROR in thread",
           "panic: interface conversion"),
     "It had a type error: a value was not of the type that its use needs, such as text in place "
     "of a number. Check what each function returns."},
    {SIGNS("\nKeyError: "),
     "It looked up a key that a dictionary does not have. Test for the key first."},
    {SIGNS("assignment to entry in nil map"),
     "It wrote to a map that was never made. Make it first, with make()."},
    {SIGNS("arg is an empty sequence", "iterable argument is empty", "\nStopIteration",
           "java.util.NoSuchElementException", "java.util.EmptyStackException"),
     "It took an item from something that was empty. Check for that first, as when the game is "
     "over and there are no moves."},
    {SIGNS("slice bounds out of range", "out of range for slice"),
     "It took a slice that is out of range. Check both ends against the length."},
    {SIGNS("java.util.ConcurrentModificationException", " changed size during iteration"),
     "It changed a collection while it was looping over it. Loop over a copy."},
    {SIGNS("\nOverflowError: ", " with overflow\n", "FLOATING-POINT-OVERFLOW"),
     "A number overflowed. Look at what stands for infinity, and at a count that goes below 0."},
    {SIGNS("\nValueError: ", "\nRangeError: ", "java.lang.NumberFormatException",
           "java.lang.IllegalArgumentException", "java.lang.NegativeArraySizeException",
           "'std::invalid_argument'", "'std::length_error'", "CASE-FAILURE in thread"),
     "It gave a function a value that it cannot take, such as a negative size, or text that is "
     "not a number. Check the arguments of that call."},
    {SIGNS("\nAssertionError", "java.lang.AssertionError", ": Assertion `", "\nassertion `",
           "\nassertion failed", "  The assertion "),
     "One of its own assertions failed. Find the position in which that condition is false."},
    {SIGNS("\nNotImplementedError", "\nnot yet implemented", "\nnot implemented"),
     "It reached a part that is marked as not yet written. Write that part."},
    {SIGNS("on an `Err` value"), "It unwrapped a Result that held an error. Handle that case."},
    {SIGNS("already borrowed", "already mutably borrowed"),
     "It borrowed a RefCell that was already borrowed. End the first borrow sooner."},
    {SIGNS("all goroutines are asleep"),
     "It had a deadlock: every goroutine was waiting. Search in one goroutine."},
    {SIGNS("double free", "free(): invalid", "malloc(): ", "realloc(): invalid", "munmap_chunk()",
           "corrupted size", "stack smashing detected", "buffer overflow detected"),
     "It damaged its own memory, by freeing twice or by writing past the end of an array. Build "
     "with -g -fsanitize=address to find the line."},
    {SIGNS("Traceback (most recent call last)", "Exception in thread \"main\"", "\nNode.js v",
           "terminate called after throwing", "Unhandled "),
     "It raised an error that nothing caught."},
    {SIGNS(" panicked at ", "\ngoroutine 1 ["), "It panicked."},
};

bool explain_error_kind(Finding *finding)
{
    for (size_t i = 0; i < COUNT_OF(error_kinds); i++)
        if (stderr_shows(finding->symptoms, error_kinds[i].signs))
            return conclude(finding, "crashed", "%s Its own error message says more.",
                            error_kinds[i].explanation);
    return false;
}
