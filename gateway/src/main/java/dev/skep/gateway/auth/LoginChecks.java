package dev.skep.gateway.auth;

import com.github.benmanes.caffeine.cache.Ticker;
import dev.skep.api.runtime.Requester;
import dev.skep.api.settings.Settings;
import dev.skep.gateway.auth.FailureThrottle.Source;
import dev.skep.session.operation.WorkQueue;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javax.security.sasl.AuthenticationException;
import javax.security.sasl.SaslException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs checks off the network's threads, logs their failures, and slows those who fail. A delayed
 * check holds no thread.
 */
final class LoginChecks {
  private static final Logger LOG = LoggerFactory.getLogger(LoginChecks.class);
  private static final int THREADS = 10;
  private static final int MAX_WAITING = 1024;
  private static final int MAX_REASON_LENGTH = 300;

  private final FailureThrottle throttle;

  // The queues are separate, so that an LDAP server that hangs cannot block Kerberos logins.
  private final WorkQueue passwords = new WorkQueue("password", THREADS, MAX_WAITING);
  private final WorkQueue tickets = new WorkQueue("ticket", THREADS, MAX_WAITING);

  LoginChecks(Settings server) {
    throttle = new FailureThrottle(server, Ticker.systemTicker());
  }

  /**
   * Checks a password after any delay. If the delay came after the check, an attacker could treat a
   * slow answer as a refusal and not wait. The client is never told the reason.
   */
  <T> CompletableFuture<T> ofPassword(Source source, Callable<T> check) {
    CompletableFuture<T> result = new CompletableFuture<>();
    Runnable run =
        () ->
            run(
                source,
                check,
                result,
                refusal ->
                    result.completeExceptionally(
                        new LoginRefusedException(LoginRefusedException.UNEXPLAINED)));
    // The turn is booked only once a thread is free, so that a burst sees its own failures.
    submit(
        passwords,
        result,
        () ->
            throttle
                .nextTurn(source)
                .ifPresentOrElse(
                    wait -> after(wait, wait.isZero() ? run : () -> submit(passwords, result, run)),
                    () ->
                        result.completeExceptionally(
                            new LoginRefusedException("Too many failed logins; try again later"))));
    return result.thenApply(
        accepted -> {
          throttle.succeeded(source);
          return accepted;
        });
  }

  /**
   * Checks a ticket or a token. These cannot be guessed, so only refusals are delayed, and a broken
   * client does not slow others at its address.
   */
  <T> CompletableFuture<T> ofTicket(String address, Callable<T> check) {
    CompletableFuture<T> result = new CompletableFuture<>();
    Source source = new Source(address, "");
    submit(
        tickets,
        result,
        () ->
            run(
                source,
                check,
                result,
                refusal ->
                    after(
                        throttle.delay(source),
                        () ->
                            result.completeExceptionally(
                                new LoginRefusedException(
                                    LoginRefusedException.UNEXPLAINED + ": " + refusal)))));
    return result;
  }

  private <T> void run(
      Source source, Callable<T> check, CompletableFuture<T> result, Consumer<String> refuse) {
    try {
      result.complete(check.call());
    } catch (SaslException e) {
      String reason = reasonOf(e);
      LOG.info("Refused the login of {}: {}", source, reason);
      throttle.failed(source);
      refuse.accept(reason);
    } catch (Exception | LinkageError e) {
      LOG.warn("Could not check the login of {}", source, e);
      result.completeExceptionally(
          new LoginRefusedException(
              "The login could not be checked; the server's log has the reason"));
    }
  }

  /**
   * Extracts a reason that is safe to log. The JDK puts the useful message in the cause, and that
   * message may quote whatever a client sent.
   */
  private static String reasonOf(SaslException refusal) {
    Throwable cause = refusal.getCause();
    String reason =
        String.valueOf(
            (refusal instanceof AuthenticationException || cause == null ? refusal : cause)
                .getMessage());
    return reason
        .substring(0, Math.min(reason.length(), MAX_REASON_LENGTH))
        .replaceAll("\\p{Cc}", "?");
  }

  private static void submit(WorkQueue queue, CompletableFuture<?> result, Runnable task) {
    if (!queue.offer(Requester.SERVER, task)) {
      result.completeExceptionally(
          new LoginRefusedException("Too many logins are waiting; try again later"));
    }
  }

  private static void after(Duration wait, Runnable task) {
    if (wait.isZero()) {
      task.run();
    } else {
      CompletableFuture.delayedExecutor(wait.toNanos(), TimeUnit.NANOSECONDS, Runnable::run)
          .execute(task);
    }
  }
}
