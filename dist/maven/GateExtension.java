import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.execution.ProjectExecutionEvent;
import org.apache.maven.execution.ProjectExecutionListener;
import org.apache.maven.plugin.MojoExecution;

/** A core extension. It logs how each goal ends, and under orders it changes each module's plan before that starts. */
@Named
@Singleton
public class GateExtension implements ProjectExecutionListener, MojoExecutionListener {
  private static final Pattern SHOWS_FAILURE = Pattern.compile("<testsuite [^>]* (?:failures|errors)=\"[1-9]");

  private final Path folder;
  private final Orders orders;
  private final Set<MojoExecution> leftOut = ConcurrentHashMap.newKeySet();
  /** By module. */
  private final Map<String, Goal> running = new ConcurrentHashMap<>();
  private final Map<String, Map<File, Long>> reportsBefore = new ConcurrentHashMap<>();

  public GateExtension() throws IOException, URISyntaxException {
    folder = Paths.get(GateExtension.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    orders = new Orders(folder);
  }

  @Override
  public void beforeProjectLifecycleExecution(ProjectExecutionEvent event) {
    List<Goal> plan = new ArrayList<>();
    for (MojoExecution execution : event.getExecutionPlan()) {
      plan.add(new Goal(event.getSession(), event.getProject(), execution));
    }
    if (plan.stream().anyMatch(Goal::runsTests)) log(Arrays.asList("event", "tests-planned"));
    List<Goal> kept = orders.applyTo(plan);
    // Maven has no other way to leave out a goal whose plugin offers no switch. The list is the one that it then runs.
    for (Goal goal : plan) {
      if (kept.contains(goal)) continue;
      leftOut.add(goal.execution);
      event.getExecutionPlan().remove(goal.execution);
    }
  }

  @Override
  public void beforeMojoExecution(MojoExecutionEvent event) {
    Goal goal = new Goal(event.getSession(), event.getProject(), event.getExecution());
    if (leftOut.contains(goal.execution)) throw new IllegalStateException("Gate cannot keep this Maven from running " + goal.key());
    running.put(Goal.idOf(goal.project), goal);
    if (goal.runsTests()) reportsBefore.put(goal.key(), reportsOf(goal));
  }

  @Override
  public void afterMojoExecutionSuccess(MojoExecutionEvent event) {
    ended(running.remove(Goal.idOf(event.getProject())), null);
  }

  @Override
  public void afterProjectExecutionFailure(ProjectExecutionEvent event) {
    String module = Goal.idOf(event.getProject());
    Throwable error = event.getCause();
    Goal goal = running.remove(module);
    if (goal == null) log(Arrays.asList("event", "module-failed", "module", module, "message", messageOf(error)));
    else ended(goal, error.getCause() == null ? error : error.getCause());
  }

  /** Maven does not call this for a goal that fails in the ordinary way. Every failure is its module's too. */
  @Override
  public void afterExecutionFailure(MojoExecutionEvent event) {}

  @Override
  public void beforeProjectExecution(ProjectExecutionEvent event) {}

  @Override
  public void afterProjectExecutionSuccess(ProjectExecutionEvent event) {}

  private void ended(Goal goal, Throwable failure) {
    if (goal == null) return;
    List<String> fields = new ArrayList<>(Arrays.asList("event", "goal", "key", goal.key(), "kind", goal.kind().name()));
    fields.addAll(Arrays.asList("module", Goal.idOf(goal.project)));
    if (goal.stopsEarly()) fields.addAll(Arrays.asList("stopsEarly", ""));
    if (failure != null) fields.addAll(Arrays.asList("failure", messageOf(failure)));
    Map<File, Long> before = reportsBefore.remove(goal.key());
    if (before != null) {
      reportsOf(goal).forEach((file, modified) -> {
        if (modified.equals(before.get(file))) return;
        fields.addAll(Arrays.asList("report", file.getPath()));
        if (showsFailure(file)) fields.addAll(Arrays.asList("failing", file.getPath()));
      });
    }
    log(fields);
  }

  private static String messageOf(Throwable error) {
    Throwable cause = error.getCause();
    return error.getMessage() + (cause == null ? "" : "\nCaused by: " + cause);
  }

  /** Each with the time at which it was written. */
  private static Map<File, Long> reportsOf(Goal goal) {
    Map<File, Long> reports = new TreeMap<>();
    File[] files = goal.reportsDirectory().listFiles((parent, name) -> name.startsWith("TEST-") && name.endsWith(".xml"));
    for (File file : files == null ? new File[0] : files) reports.put(file, file.lastModified());
    return reports;
  }

  /** Read now, since a later execution may write the same file. */
  private static boolean showsFailure(File report) {
    byte[] start = new byte[4096];
    try (InputStream stream = new FileInputStream(report)) {
      return SHOWS_FAILURE.matcher(new String(start, 0, Math.max(0, stream.read(start)), UTF_8)).find();
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  /** Names and values in turn, written as a URL's query is. */
  private synchronized void log(List<String> fields) {
    try {
      StringBuilder line = new StringBuilder();
      for (int at = 0; at < fields.size(); at += 2) {
        line.append(fields.get(at)).append('=').append(URLEncoder.encode(fields.get(at + 1), "UTF-8")).append('&');
      }
      Files.write(folder.resolve("log"), (line + "\n").getBytes(UTF_8), StandardOpenOption.APPEND);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
