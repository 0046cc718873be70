#include "tools/native/c/names.h"

#include <algorithm>
#include <cctype>

#include "ir/containers/span.h"

namespace minir::native {
namespace {

// clang-format off
/// Of C up to C23, and the macros and types of its headers that no rule below covers.
constexpr std::string_view kKeywordsAndMacros =
    " BUFSIZ EOF FILE INFINITY L_ctermid L_tmpnam NAN NULL P_tmpdir WCONTINUED WEXITED WNOHANG"
    " WNOWAIT WSTOPPED WUNTRACED alignas alignof asm auto bool break case char const constexpr"
    " continue default do double else enum errno extern false float for goto i386 if inline int"
    " linux long math_errhandling nullptr register restrict return short signed sizeof static"
    " static_assert stderr stdin stdout struct switch thread_local true typedef typeof"
    " typeof_unqual union unix unsigned va_list void volatile while"
    " ";

/// The functions and variables of ISO C and POSIX, and those that GCC has built in.
constexpr std::string_view kLibraryNames =
    " a64l abort abs accept access acos acosh alarm aligned_alloc alloca alphasort asctime asin"
    " asinh assert at_quick_exit atan atan2 atanh atexit atof atoi atol bcmp bcopy bind"
    " bind_textdomain_codeset bindtextdomain brk bsearch btowc bzero c16rtomb c32rtomb cabs cacos"
    " cacosh call_once calloc carg casin casinh catan catanh cbrt ccos ccosh ceil cexp chdir chmod"
    " chown cimag clearerr clock clock_getcpuclockid clock_getres clock_gettime clock_nanosleep"
    " clock_settime clog clog10 close closedir confstr conj connect copysign cos cosh cpow cproj"
    " creal creat csin csinh csqrt ctan ctanh ctermid ctime daylight dcgettext dcngettext dgettext"
    " difftime dirfd div dlclose dlerror dlopen dlsym dngettext dprintf drand48 drem dup dup2"
    " duplocale environ erand48 erf erfc error execl execle execlp execv execve execvp exit exp"
    " exp10 exp2 expm1 fabs faccessat fchdir fchmod fchmodat fchown fchownat fclose fcntl"
    " fdatasync fdim fdopen fdopendir feclearexcept fegetenv fegetexceptflag fegetround"
    " feholdexcept feof feraiseexcept ferror fesetenv fesetexceptflag fesetround fetestexcept"
    " feupdateenv fexecve fflush ffs ffsimax fgetc fgetpos fgets fgetwc fgetws fileno finite"
    " flockfile floor fma fmax fmemopen fmin fmod fopen fork fpathconf fpclassify fprintf fputc"
    " fputs fputwc fputws fread free freelocale freopen frexp fscanf fseek fseeko fsetpos fstat"
    " fstatat fsync ftell ftello ftruncate ftrylockfile funlockfile futimens fwide fwprintf fwrite"
    " fwscanf gamma getc getchar getcwd getdate getdate_err getdelim getegid getenv geteuid getgid"
    " getgroups gethostid gethostname getitimer getline getlogin getopt getpeername getpgid"
    " getpgrp getpid getppid getrlimit getrusage getsid getsockname getsockopt getsubopt gettext"
    " gettimeofday getuid getwc getwchar glob globfree gmtime grantpt hcreate hdestroy hsearch"
    " hypot ilogb imaxabs imaxdiv index initstate insque ioctl isalnum isalpha isascii isatty"
    " isblank iscntrl isdigit isfinite isgraph isgreater isgreaterequal isinf isless islessequal"
    " islessgreater islower isnan isnormal isprint ispunct isspace isunordered isupper iswalnum"
    " iswalpha iswblank iswcntrl iswctype iswdigit iswgraph iswlower iswprint iswpunct iswspace"
    " iswupper iswxdigit isxdigit j0 j1 jn jrand48 kill killpg l64a labs lchown lcong48 ldexp ldiv"
    " lfind lgamma link linkat listen llabs lldiv llrint llround localeconv localtime lockf log"
    " log10 log1p log2 logb longjmp lrand48 lrint lround lsearch lseek lstat main malloc mblen"
    " mbrlen mbrtoc16 mbrtoc32 mbrtowc mbsinit mbsnrtowcs mbsrtowcs mbstowcs mbtowc memalign"
    " memccpy memchr memcmp memcpy memmove mempcpy memset mkdir mkdirat mkdtemp mkfifo mkfifoat"
    " mknod mknodat mkstemp mktime mlock mlockall mmap modf mprotect mrand48 msync munlock"
    " munlockall munmap nan nanosleep nearbyint newlocale nextafter nexttoward ngettext nice"
    " nrand48 offsetof open open_memstream open_wmemstream openat opendir optarg opterr optind"
    " optopt pathconf pause pclose perror pipe poll popen pow pow10 pread printf pselect psiginfo"
    " psignal ptsname putc putchar putenv puts putwc putwchar pwrite qsort quick_exit raise rand"
    " random read readdir readlink readlinkat realloc realpath recv recvfrom recvmsg regcomp"
    " regerror regexec regfree remainder remove remque remquo rename renameat rewind rewinddir"
    " rindex rint rmdir round roundeven sbrk scalb scalbln scalbn scandir scanf seed48 seekdir"
    " select send sendmsg sendto setbuf setegid setenv seteuid setgid setitimer setjmp setlocale"
    " setpgid setpgrp setregid setreuid setrlimit setsid setsockopt setstate setuid setvbuf"
    " shm_open shm_unlink shutdown sigaction sigaddset sigaltstack sigdelset sigemptyset"
    " sigfillset sighold sigignore siginterrupt sigismember siglongjmp signal signbit signgam"
    " significand sigpause sigpending sigprocmask sigqueue sigrelse sigset sigsetjmp sigsuspend"
    " sigtimedwait sigwait sigwaitinfo sin sincos sinh sleep snprintf sockatmark socket socketpair"
    " sprintf sqrt srand srand48 srandom sscanf stat stpcpy stpncpy strcasecmp strcat strchr"
    " strcmp strcoll strcpy strcspn strdup strerror strfmon strftime strlen strncasecmp strncat"
    " strncmp strncpy strndup strnlen strpbrk strptime strrchr strsignal strspn strstr strtod"
    " strtof strtoimax strtok strtol strtold strtoul strtoumax strxfrm swab swprintf swscanf"
    " symlink symlinkat sync syscall sysconf system tan tanh tcgetpgrp tcsetpgrp tdelete telldir"
    " tempnam textdomain tfind tgamma time timer_create timer_delete timer_getoverrun"
    " timer_gettime timer_settime timespec_get timezone tmpfile tmpnam toascii tolower toupper"
    " towctrans towlower towupper trunc truncate tsearch ttyname twalk tzname tzset umask ungetc"
    " ungetwc unlink unlinkat unlockpt unsetenv uselocale usleep utimensat utimes va_arg va_copy"
    " va_end va_start valloc vdprintf vfprintf vfscanf vfwprintf vfwscanf vprintf vscanf vsnprintf"
    " vsprintf vsscanf vswprintf vswscanf vwprintf vwscanf wait waitid waitpid wcpcpy wcpncpy"
    " wcrtomb wcscasecmp wcscat wcschr wcscmp wcscoll wcscpy wcscspn wcsdup wcsftime wcslen"
    " wcsncasecmp wcsncat wcsncmp wcsncpy wcsnlen wcsnrtombs wcspbrk wcsrchr wcsrtombs wcsspn"
    " wcsstr wcstod wcstof wcstoimax wcstok wcstol wcstold wcstombs wcstoul wcstoumax wcswcs"
    " wcswidth wcsxfrm wctob wctomb wctrans wctype wcwidth wmemchr wmemcmp wmemcpy wmemmove"
    " wmemset wprintf write wscanf y0 y1 yn"
    " ";
// clang-format on

bool isListed(std::string_view list, std::string_view name) {
  return list.find(' ' + std::string(name) + ' ') != std::string_view::npos;
}

/// Headers keep adding to these, as `INT32_MAX` and `size_t` show.
bool looksLikeMacroOrType(std::string_view name) {
  bool isUpperCase = std::ranges::none_of(name, [](char c) { return std::islower(c) != 0; });
  bool isAnyMacro = isUpperCase && name.find('_') != std::string_view::npos && !name.ends_with('_');
  // `%A_1` is a second `%A`, and no header has such a name.
  size_t end = name.find_last_not_of("0123456789_");
  bool isNumbered = name.find('_') > end;
  return (isAnyMacro && !isNumbered) || name.ends_with("_t");
}

}  // namespace

bool isLibraryName(std::string_view name) {
  for (std::string_view prefix :
       {"pthread_", "posix_", "thrd_", "mtx_", "cnd_", "tss_", "sched_", "omp_"})
    if (name.starts_with(prefix) && !name.ends_with('_')) return true;
  for (std::string_view suffix : {"", "f", "l", "f16", "f32", "f64", "f128", "f32x", "f64x", "d32",
                                  "d64", "d128", "_r", "_l", "f_r", "l_r", "_unlocked"})
    if (name.ends_with(suffix) &&
        isListed(kLibraryNames, name.substr(0, name.size() - suffix.size())))
      return true;
  return false;
}

std::string toIdentifier(std::string_view name) {
  std::string identifier;
  for (unsigned char c : name)
    identifier += c < 128 && std::isalnum(c) != 0 ? static_cast<char>(c) : '_';
  identifier.erase(0, identifier.find_first_not_of('_'));
  if (identifier.empty() || std::isalpha(identifier.front()) == 0) identifier.insert(0, "v");
  if (isListed(kKeywordsAndMacros, identifier) || looksLikeMacroOrType(identifier))
    identifier += '_';
  return identifier;
}

std::string_view headerOf(std::string_view function) {
  using Names = Span<std::string_view>;
  if (contains(Names{"abort", "aligned_alloc", "free"}, function)) return "stdlib.h";
  if (contains(Names{"fprintf", "fputs", "fwrite", "printf", "putchar"}, function))
    return "stdio.h";
  if (function.starts_with("mem")) return "string.h";
  return function == "timespec_get" ? "time.h" : "math.h";
}

}  // namespace minir::native
