import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class GradesTest {
    @Test
    public void fiftyIsAPass() {
        assertEquals(2, Grades.passes(new int[] {49, 50, 90}));
        assertEquals(0, Grades.passes(new int[] {0, 49}));
    }
}
