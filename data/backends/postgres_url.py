"""Reads a URL as libpq does, and puts it in asyncpg's terms.

asyncpg would send the options that it does not know to the server, as settings.
"""

import logging
import os
import re
import ssl
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, unquote_plus, urlencode

from data.database import StorageError

PATIENCE_SECONDS = 10
MALFORMED = (  # It quotes nothing, since any part of a malformed URL may be the password.
    "The PostgreSQL URL is malformed. Write it as postgresql://user:password@host:port/name"
    " and percent-encode any @ : / ? # [ ] in the password."
)
URL = re.compile(
    r"postgres(?:ql)?://(?:(?P<user>[^:@/]*)(?::(?P<password>[^@/]*))?@)?(?P<hosts>[^@/?]*)"
    r"(?:/(?P<dbname>[^@?]*))?(?:\?(?P<query>.*))?"
)
HOST = re.compile(r"(?:\[(?P<v6>[^\]]+)\]|(?P<name>[^:\[\]]*))(?::(?P<port>[0-9]*))?")

STRICT_MODES = ("require", "verify-ca", "verify-full")
MODES = ("disable", "allow", "prefer", *STRICT_MODES)
FILES = ("sslrootcert", "sslcrl", "sslcert", "sslkey")
# Those that asyncpg lacks and that are not safe to drop, with the values that ask for nothing.
REFUSED: Mapping[str, tuple[str, ...]] = {
    "gssencmode": ("disable", "prefer"),
    "gssdelegation": ("0",),
    "min_protocol_version": ("3.0",),
    "replication": ("0", "false", "off", "no"),
    "sslcertmode": ("allow",),
    "sslsni": ("1",),
    **dict.fromkeys(("hostaddr", "require_auth", "requirepeer", "servicefile", "sslcrldir"), ()),
    **dict.fromkeys(("scram_client_key", "scram_server_key"), ()),
    **dict.fromkeys(("oauth_issuer", "oauth_client_id", "oauth_client_secret", "oauth_scope"), ()),
}
IGNORED = (
    "client_encoding", "keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval",
    "load_balance_hosts", "max_protocol_version", "sslcompression", "sslkeylogfile",
    "tcp_user_timeout",
)  # fmt: skip
# libpq also takes these from the environment, as PGSSLMODE and so on.
INHERITED = (
    "channel_binding", "gssencmode", "hostaddr", "require_auth", "requirepeer", "requiressl",
    "sslcertmode", "sslcrldir", "sslmode", "sslrootcert",
)  # fmt: skip

log = logging.getLogger(__name__)


class Target(NamedTuple):
    name: str  # For messages. Never holds a password.
    arguments: dict[str, Any]  # For `asyncpg.connect`.


def read(url: str) -> Target:
    options = {
        name: os.environ.get("PG" + name.replace("_", "").upper()) or "" for name in INHERITED
    }
    options = {name: value for name, value in (options | _split(url)).items() if value}
    if "hostaddr" in options and "host" not in options:
        options["host"] = options.pop("hostaddr")
    _drop_what_asyncpg_lacks(options)
    _settle_tls(options)
    options.setdefault("application_name", options.pop("fallback_application_name", "dicehall"))
    timeout = options.pop("connect_timeout", "0")
    if not re.fullmatch("-?[0-9]{1,9}", timeout):
        raise StorageError("connect_timeout in the PostgreSQL URL must be a number of seconds.")
    arguments: dict[str, Any] = {"timeout": max(0, int(timeout)) or PATIENCE_SECONDS}
    hosts, ports = options.pop("host", "").split(","), options.pop("port", "").split(",")
    ports *= len(hosts) if len(ports) == 1 else 1
    if len(ports) != len(hosts) or not all(_is_port(port) for port in ports if port):
        raise StorageError(MALFORMED)
    if any(hosts):
        arguments["host"] = [host or "localhost" for host in hosts]
    if any(ports):
        arguments["port"] = [int(port or 5432) for port in ports]
    arguments["dsn"] = f"postgresql://?{urlencode(options, quote_via=quote)}"
    places = ",".join(f"{h}:{p}" if p else h for h, p in zip(hosts, ports, strict=True))
    return Target(f"postgresql://{places}/{options.get('dbname', '')}", arguments)


def _split(url: str) -> dict[str, str]:
    """Every part as an option. Those after the question mark win."""
    if not (parts := URL.fullmatch(url)):
        raise StorageError(MALFORMED)
    options = {name: unquote(parts[name] or "") for name in ("user", "password", "dbname")}
    hosts, ports = [], []
    for place in parts["hosts"].split(","):
        if not (found := HOST.fullmatch(place)):
            raise StorageError(MALFORMED)
        hosts.append(unquote(found["v6"] or found["name"]))
        ports.append(found["port"] or "")
    options |= {"host": ",".join(hosts), "port": ",".join(ports)}
    for pair in filter(None, (parts["query"] or "").split("&")):
        name, equals, value = pair.partition("=")
        if not equals or not re.fullmatch(r"[\w.]+", name):
            raise StorageError(MALFORMED)
        # libpq keeps a plus sign, but URLs that Dicehall has taken before use it between options.
        options[name] = unquote_plus(value) if name == "options" else unquote(value)
    return options


def _is_port(text: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,5}", text)) and 0 < int(text) < 2**16


def _drop_what_asyncpg_lacks(options: dict[str, str]) -> None:
    for name, harmless in REFUSED.items():
        if name in options and options.pop(name) not in harmless:
            raise StorageError(
                f"Dicehall's PostgreSQL driver cannot honour the option {name}. If you can do "
                "without it, take it out of the URL or the environment."
            )
    if ignored := [name for name in IGNORED if options.pop(name, None)]:
        log.warning("Dicehall's PostgreSQL driver ignores %s", ", ".join(ignored))
    if "service" in options:
        log.warning(
            "A PostgreSQL service file gives only the address, the login and the TLS files and "
            "mode. Any other option in it, such as require_auth or channel_binding, is ignored"
        )


def _settle_tls(options: dict[str, str]) -> None:
    binding = options.pop("channel_binding", "prefer")
    if binding not in ("disable", "prefer", "require"):
        raise StorageError("channel_binding must be disable, prefer or require.")
    needs_tls = binding == "require"
    for name in ("ssl", "requiressl"):  # Older spellings, and other drivers'.
        value = options.pop(name, "false")
        if value in MODES and options.setdefault("sslmode", value) == value:
            continue
        if value not in ("true", "1", "false", "0"):
            raise StorageError(f"Use sslmode in the PostgreSQL URL, in place of {name}.")
        needs_tls |= value in ("true", "1")
    if needs_tls:
        if options.get("sslmode") == "disable":
            raise StorageError("sslmode=disable contradicts another option, which needs TLS.")
        if options.get("sslmode", "prefer") in ("allow", "prefer"):
            options["sslmode"] = "require"
    if options.get("sslrootcert") == "system":
        if not (bundle := ssl.get_default_verify_paths().cafile):
            raise StorageError(
                "sslrootcert=system found no root certificates. Name a file instead."
            )
        options |= {"sslrootcert": bundle, "sslmode": "verify-full"}
    for name in FILES if options.get("sslmode") in STRICT_MODES else ():
        if name in options and not os.access(options[name], os.R_OK):
            raise StorageError(f"Cannot read {options[name]}, which is PostgreSQL's {name}.")
    if binding == "require":
        log.warning(
            "Dicehall's PostgreSQL driver has no channel binding, so channel_binding=require is "
            "not honoured. The connection does use TLS. To prove who the server is, use "
            "sslmode=verify-full with sslrootcert=system or a file"
        )
