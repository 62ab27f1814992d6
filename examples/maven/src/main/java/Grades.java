public class Grades {
    /** Wrong for a mark of exactly 50, which is a pass. */
    public static int passes(int[] marks) {
        int count = 0;
        for (int mark : marks) {
            if (mark > 50) {
                count++;
            }
        }
        return count;
    }
}
