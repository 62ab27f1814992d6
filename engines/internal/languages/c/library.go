package c

import "darn/engines/internal/compilefix/propose"

// standardLibrary is the part that courses use.
var standardLibrary = propose.Library{
	Modules: map[string]string{
		"stdio": `printf scanf puts gets fgets fputs getchar putchar getc putc fprintf fscanf sprintf snprintf
			sscanf fopen fclose fflush FILE EOF stdin stdout stderr`,
		"stdlib": `malloc calloc realloc free exit abs labs atoi atof rand srand qsort system NULL size_t RAND_MAX
			EXIT_SUCCESS EXIT_FAILURE`,
		"string": `strlen strcpy strncpy strcat strncat strcmp strncmp strchr strstr strtok memset memcpy memmove
			memcmp`,
		"math": `sqrt pow fabs floor ceil round fmod fmax fmin sin cos tan asin acos atan atan2 log log2 log10
			exp INFINITY`,
		"ctype":   "isalpha isdigit isalnum isspace isupper islower ispunct toupper tolower",
		"stdbool": "bool true false",
		"limits":  "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN CHAR_MAX CHAR_MIN CHAR_BIT",
		"float":   "FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON",
		"stdint":  "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t",
		"time":    "time clock time_t clock_t CLOCKS_PER_SEC",
		"assert":  "assert",
	},
}

// borrowedWords are those that beginners bring from another language, each with what C has in its place.
var borrowedWords = map[string]string{
	"print": "printf", "println": "printf", "elif": "else if", "and": "&&", "or": "||", "boolean": "int",
	"null": "NULL", "MAX_INT": "INT_MAX", "MIN_INT": "INT_MIN",
}
