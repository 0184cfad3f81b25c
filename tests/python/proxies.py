"""Real proxies, set up as their own guides suggest: compressing, and serving the API under /play."""

import base64
import hashlib
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

USER = ("user", "secret")
PASSWORD_FILE = f"user:{{SHA}}{base64.b64encode(hashlib.sha1(b'secret').digest()).decode()}\n"


def nginx(folder, port, server):
    temporary = [f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")]
    config = f"""
        daemon off; master_process off; pid {folder}/pid; events {{}}
        http {{
            access_log off; {" ".join(temporary)}
            gzip on; gzip_types *; gzip_proxied any;
            server {{
                listen 127.0.0.1:{port};
                location /play/ {{
                    auth_basic noughts; auth_basic_user_file {folder}/users;
                    proxy_pass {server}/;
                    proxy_set_header X-Forwarded-Prefix /play;
                }}
            }}
        }}"""
    return ["nginx", "-e", "stderr", "-c"], config


def caddy(folder, port, server):
    config = f"""
        {{
            admin off
            auto_https off
        }}
        http://127.0.0.1:{port} {{
            bind 127.0.0.1
            encode zstd gzip
            handle_path /play/* {{
                reverse_proxy {server} {{
                    header_up X-Forwarded-Prefix /play
                }}
            }}
        }}"""
    return ["caddy", "run", "--adapter", "caddyfile", "--config"], config


def apache(folder, port, server):
    modules = "mpm_event auth_basic authn_core authn_file authz_core authz_user deflate headers proxy proxy_http"
    loads = "\n".join(f"LoadModule {name}_module /usr/lib/apache2/modules/mod_{name}.so" for name in modules.split())
    config = f"""
        {loads}
        ServerName localhost
        Listen 127.0.0.1:{port}
        DefaultRuntimeDir {folder}
        PidFile {folder}/pid
        ErrorLog {folder}/log
        <Location /play/>
            AuthType Basic
            AuthName noughts
            AuthUserFile {folder}/users
            Require valid-user
            SetOutputFilter DEFLATE
            RequestHeader set X-Forwarded-Prefix /play
            ProxyPass {server}/
        </Location>"""
    return ["apache2", "-DFOREGROUND", "-f"], config


def webpack(folder, port, server):
    config = f"""
        const [webpack, DevServer] = ["webpack", "webpack-dev-server"].map((name) =>
            require("{Path(__file__).parent}/node_modules/" + name));
        const headers = {{ "X-Forwarded-Prefix": "/play" }};
        const proxy = [{{ context: ["/play"], target: "{server}", pathRewrite: {{ "^/play": "" }}, headers }}];
        const compiler = webpack({{ mode: "development", entry: {{}} }});
        new DevServer({{ host: "127.0.0.1", port: {port}, static: false, proxy }}, compiler).start();"""
    return ["node"], config


@contextmanager
def running(proxy, folder, server):
    """Gives the API's URL through the proxy."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command, config = proxy(folder, port, server)
    (folder / "config").write_text(config)
    (folder / "users").write_text(PASSWORD_FILE)
    # Caddy keeps its state in these, and Apache signals its whole process group when it stops.
    homes = [f"XDG_CONFIG_HOME={folder}", f"XDG_DATA_HOME={folder}"]
    with subprocess.Popen(["env", *homes, *command, folder / "config"], cwd=folder, start_new_session=True) as process:
        try:
            wait_for(port, process)
            yield f"http://127.0.0.1:{port}/play"
        finally:
            process.terminate()


def wait_for(port, process):
    deadline = time.monotonic() + 60
    while True:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        assert process.poll() is None and time.monotonic() < deadline, "the proxy did not start"
        time.sleep(0.05)
