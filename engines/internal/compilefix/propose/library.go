package propose

import (
	"strings"

	"darn/analysis/syntax"
)

// library is the part of a language's standard library that courses use.
type library struct {
	homes    map[string]string // a name's header, module or package; a module is its own home
	modules  []string
	builtins []string // names that need no import
	members  []string
}

func newLibrary(builtins, members string, contents map[string]string) library {
	l := library{homes: map[string]string{}, builtins: strings.Fields(builtins), members: strings.Fields(members)}
	for module, names := range contents {
		l.modules = append(l.modules, module)
		for name := range strings.FieldsSeq(names) {
			l.homes[name] = module
		}
	}
	return l
}

var libraries = map[*syntax.Language]library{
	syntax.C: newLibrary("", "", map[string]string{
		"stdio": `printf scanf puts gets fgets fputs getchar putchar getc putc fprintf fscanf sprintf snprintf sscanf fopen fclose
			fflush FILE EOF stdin stdout stderr`,
		"stdlib":  "malloc calloc realloc free exit abs labs atoi atof rand srand qsort system NULL size_t RAND_MAX EXIT_SUCCESS EXIT_FAILURE",
		"string":  "strlen strcpy strncpy strcat strncat strcmp strncmp strchr strstr strtok memset memcpy memmove memcmp",
		"math":    "sqrt pow fabs floor ceil round fmod fmax fmin sin cos tan asin acos atan atan2 log log2 log10 exp INFINITY",
		"ctype":   "isalpha isdigit isalnum isspace isupper islower ispunct toupper tolower",
		"stdbool": "bool true false",
		"limits":  "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN CHAR_MAX CHAR_MIN CHAR_BIT",
		"float":   "FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON",
		"stdint":  "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t",
		"time":    "time clock time_t clock_t CLOCKS_PER_SEC",
		"assert":  "assert",
	}),
	syntax.Python: newLibrary(`bin hex oct bytes format next iter id hash repr slice object frozenset getattr hasattr eval quit
		Exception ValueError TypeError IndexError KeyError ZeroDivisionError staticmethod classmethod property`, "", map[string]string{
		"math":        "math sqrt floor ceil gcd pi inf sin cos tan log log2 exp factorial isqrt comb",
		"random":      "random randint randrange choice shuffle uniform",
		"collections": "collections deque Counter defaultdict OrderedDict namedtuple",
		"itertools":   "itertools permutations combinations product accumulate groupby",
		"heapq":       "heapq heappush heappop heapify",
		"bisect":      "bisect bisect_left bisect_right",
		"functools":   "functools reduce lru_cache cmp_to_key",
		"copy":        "copy deepcopy",
		"time":        "time sleep",
		"sys":         "sys stdin argv",
		"decimal":     "decimal Decimal",
		"fractions":   "fractions Fraction",
		"typing":      "typing List Dict Optional Tuple",
		"os":          "os", "re": "re", "string": "string", "json": "json", "csv": "csv", "datetime": "datetime", "turtle": "turtle",
	}),
	syntax.Java: newLibrary("Object Boolean Float Exception RuntimeException Override Comparable", `out in err print println printf
		length size equals equalsIgnoreCase compareTo charAt indexOf substring split trim isEmpty contains toCharArray toString
		toUpperCase toLowerCase valueOf parseInt parseLong parseDouble format append next nextInt nextLong nextDouble nextLine hasNext
		readLine close flush add get set put remove containsKey getOrDefault keySet values poll peek push pop offer sort fill asList
		abs max min pow sqrt round floor ceil random PI MAX_VALUE MIN_VALUE util io`, map[string]string{
		"java.util": `Scanner List ArrayList LinkedList Map HashMap TreeMap Set HashSet TreeSet Queue Deque ArrayDeque PriorityQueue
			Stack Arrays Collections Comparator Iterator Random StringTokenizer Objects Optional`,
		"java.io": `BufferedReader InputStreamReader PrintWriter BufferedWriter OutputStreamWriter InputStream File FileReader FileWriter
			IOException FileNotFoundException`,
		"java.math": "BigInteger BigDecimal",
		"java.text": "DecimalFormat",
	}),
}
