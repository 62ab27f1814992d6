package python

import "darn/engines/internal/compilefix/propose"

// standardLibrary is the part that courses use. A module is listed among its own names.
var standardLibrary = propose.Library{
	Builtins: `bin hex oct bytes format next iter id hash repr slice object frozenset getattr hasattr eval quit
			Exception ValueError TypeError IndexError KeyError ZeroDivisionError staticmethod classmethod
			property`,
	Modules: map[string]string{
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
		"os":          "os",
		"re":          "re",
		"string":      "string",
		"json":        "json",
		"csv":         "csv",
		"datetime":    "datetime",
		"turtle":      "turtle",
	},
}

// borrowedWords are those that beginners bring from another language, each with what Python has in its place.
var borrowedWords = map[string]string{
	"null": "None", "NULL": "None", "nil": "None", "elseif": "elif", "elsif": "elif", "function": "def",
	"printf": "print", "println": "print", "raw_input": "input", "xrange": "range", "length": "len",
	"this": "self", "catch": "except", "Null": "None", "undefined": "None", "strlen": "len", "puts": "print",
	"string": "str", "String": "str", "integer": "int", "Integer": "int", "double": "float", "long": "int",
	"parseInt": "int", "parseFloat": "float", "unicode": "str", "unichr": "chr", "size": "len", "sort": "sorted",
}
