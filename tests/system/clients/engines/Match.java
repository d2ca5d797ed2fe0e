import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

class Match {
  public static void main(String[] arguments) throws Exception {
    for (var pattern : Files.readAllLines(Path.of("patterns"))) {
      for (var text : Files.readAllLines(Path.of("texts"))) {
        System.out.print(Pattern.compile(pattern).matcher(text).find() ? 1 : 0);
      }
      System.out.println();
    }
  }
}
