package c

import "darn/engines/internal/compilefix/propose"

// standardLibrary is that of C17, less complex numbers, threads and wide characters, and a little of POSIX.
var standardLibrary = propose.Library{
	Modules: map[string]string{
		"stdio": `printf scanf puts gets fgets fputs getchar putchar getc putc fprintf fscanf sprintf snprintf
			sscanf fopen fclose fflush FILE EOF stdin stdout stderr fgetc fputc ungetc fread fwrite fseek ftell rewind
			feof ferror clearerr perror freopen remove rename tmpfile setbuf setvbuf vprintf vfprintf vsprintf vsnprintf
			fgetpos fsetpos getline SEEK_SET SEEK_CUR SEEK_END BUFSIZ FILENAME_MAX`,
		"stdlib": `malloc calloc realloc free exit abs labs atoi atof rand srand qsort system NULL size_t RAND_MAX
			EXIT_SUCCESS EXIT_FAILURE llabs atol atoll strtol strtoll strtoul strtoull strtod strtof bsearch abort
			atexit getenv div_t`,
		"string": `strlen strcpy strncpy strcat strncat strcmp strncmp strchr strstr strtok memset memcpy memmove
			memcmp strrchr strspn strcspn strpbrk strerror strcoll memchr strdup strndup strnlen`,
		"strings": "strcasecmp strncasecmp",
		"math": `sqrt pow fabs floor ceil round fmod fmax fmin sin cos tan asin acos atan atan2 log log2 log10
			exp INFINITY cbrt hypot trunc lround llround modf frexp ldexp exp2 sinh cosh tanh isnan isinf isfinite
			copysign sqrtf powf fabsf floorf ceilf roundf fmodf NAN HUGE_VAL M_PI M_E M_SQRT2`,
		"ctype": `isalpha isdigit isalnum isspace isupper islower ispunct toupper tolower isblank iscntrl isgraph
			isprint isxdigit`,
		"stdbool": "bool true false",
		"limits": `INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN CHAR_MAX CHAR_MIN CHAR_BIT
			SHRT_MAX SHRT_MIN USHRT_MAX ULONG_MAX ULLONG_MAX UCHAR_MAX SCHAR_MAX SCHAR_MIN`,
		"float": "FLT_MAX FLT_MIN FLT_EPSILON FLT_DIG DBL_MAX DBL_MIN DBL_EPSILON DBL_DIG LDBL_MAX LDBL_MIN",
		"stdint": `int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t uintptr_t intmax_t
			uintmax_t INT8_MAX INT16_MAX INT32_MAX INT32_MIN INT64_MAX INT64_MIN UINT8_MAX UINT16_MAX UINT32_MAX
			UINT64_MAX SIZE_MAX`,
		"inttypes": "PRId32 PRId64 PRIu32 PRIu64 PRIx64 SCNd32 SCNd64 SCNu64",
		"time":     "time clock time_t clock_t CLOCKS_PER_SEC difftime mktime localtime gmtime strftime ctime asctime",
		"assert":   "assert",
		"errno":    "errno EDOM ERANGE EINVAL ENOMEM ENOENT",
		"stdarg":   "va_list va_start va_arg va_end va_copy",
		"stddef":   "ptrdiff_t offsetof wchar_t",
		"locale":   "setlocale LC_ALL",
		"signal":   "signal raise SIGINT SIGTERM SIGSEGV SIG_IGN",
		"setjmp":   "setjmp longjmp jmp_buf",
		"unistd":   "sleep usleep getpid fork getopt optarg optind pid_t ssize_t",
	},
}

// borrowedWords are those that beginners bring from another language, each with what C has in its place.
var borrowedWords = map[string]string{
	"print": "printf", "println": "printf", "elif": "else if", "and": "&&", "or": "||", "boolean": "int",
	"null": "NULL", "MAX_INT": "INT_MAX", "MIN_INT": "INT_MIN",
}

// otherLibraries are those that courses and old textbooks use, and that are no part of C.
var otherLibraries = propose.Library{
	Modules: map[string]string{
		"cs50":     "get_int get_string get_char get_float get_double get_long GetInt GetString GetChar GetFloat",
		"conio":    "getch getche _getch _getche clrscr kbhit _kbhit gotoxy textcolor textbackground cprintf",
		"windows":  "Sleep Beep GetStdHandle SetConsoleTextAttribute SetConsoleCursorPosition",
		"dos":      "delay nosound",
		"graphics": "initgraph closegraph putpixel outtextxy",
	},
	// Some compilers for Windows add these to the standard headers.
	Builtins: "strrev strlwr strupr itoa stricmp strcmpi scanf_s gets_s strcpy_s strcat_s fopen_s randomize",
}
