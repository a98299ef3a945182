import { freePort, startServer } from '../support/server.mjs';
import { startNginx } from './nginx.mjs';

export const ALLOWED_ORIGIN = 'https://blog.example.org';

/** Servers behind nginx, on a new database of this PostgreSQL. */
export class Cluster {
  servers = [];

  static async start(postgres, count, nginxOptions = {}) {
    const cluster = new Cluster(postgres);
    const ports = [];
    while (ports.length < count) ports.push(await freePort());
    cluster.servers = await Promise.all(ports.map((port) => cluster.#startServer(port)));
    cluster.nginx = await startNginx(ports, nginxOptions);
    return cluster;
  }

  constructor(postgres) {
    this.postgres = postgres;
    this.database = postgres.createDatabase();
  }

  #startServer(port) {
    return startServer({ port, args: ['--store', this.database, '--allow-origin', ALLOWED_ORIGIN] });
  }

  async addServer() {
    this.servers.push(await this.#startServer(0));
    this.nginx.setServers(this.servers.map(({ port }) => port));
  }

  async restart(index) {
    const server = this.servers[index];
    await server.stop();
    this.servers[index] = await this.#startServer(server.port);
  }

  query(sql) {
    return this.postgres.query(sql, this.database);
  }

  /** The names of the rooms whose lease this server holds. */
  roomsOf(server) {
    return this.query(`SELECT room FROM weft_leases WHERE address = '127.0.0.1:${server.port}'`).flat();
  }

  async stop() {
    await this.nginx.stop();
    // A test that failed may have left one frozen.
    for (const server of this.servers) server.process.kill('SIGCONT');
    await Promise.all(this.servers.map((server) => server.stop()));
  }
}
