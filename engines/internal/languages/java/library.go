package java

import "darn/engines/internal/compilefix/propose"

// standardLibrary is the part that courses use.
var standardLibrary = propose.Library{
	Builtins: "Object Boolean Float Exception RuntimeException Override Comparable",
	Members: `out in err print println printf length size equals equalsIgnoreCase compareTo charAt indexOf
			substring split trim isEmpty contains toCharArray toString toUpperCase toLowerCase valueOf
			parseInt parseLong parseDouble format append next nextInt nextLong nextDouble nextLine hasNext
			readLine close flush add get set put remove containsKey getOrDefault keySet values poll peek
			push pop offer sort fill asList abs max min pow sqrt round floor ceil random PI MAX_VALUE
			MIN_VALUE util io`,
	Modules: map[string]string{
		"java.util": `Scanner List ArrayList LinkedList Map HashMap TreeMap Set HashSet TreeSet Queue Deque ArrayDeque
			PriorityQueue Stack Arrays Collections Comparator Iterator Random StringTokenizer Objects
			Optional`,
		"java.io": `BufferedReader InputStreamReader PrintWriter BufferedWriter OutputStreamWriter InputStream File
			FileReader FileWriter IOException FileNotFoundException`,
		"java.math": "BigInteger BigDecimal",
		"java.text": "DecimalFormat",
	},
}

// borrowedWords are those that beginners bring from another language, each with what Java has in its place.
var borrowedWords = map[string]string{
	"bool": "boolean", "elif": "else if", "None": "null", "and": "&&", "or": "||",
	"size": "length", "length": "size", "append": "add",
}
