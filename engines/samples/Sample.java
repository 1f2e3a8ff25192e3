/** Answers `start`, to show that Java works on this machine. */
public class Sample {
    public static void main(String[] args) throws java.io.IOException {
        if (System.in.read() >= 0) {
            System.out.println("{\"ready\":true}");
        }
    }
}
