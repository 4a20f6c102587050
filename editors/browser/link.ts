/** The connection to the command. It comes back by itself after a break. */

import type { FromCommand, FromPage, Language, Manner, Opened, Problem } from "./messages";

const RETRY_MS = 1000;

export interface Listener {
  hear(message: FromCommand): void;
  /** The command has the text as it was at the break, and the tab has what was typed since. */
  returned(opened: Opened): void;
  lost(): void;
}

export class Link {
  /** Whether the command has the tab's text. */
  isUp = false;
  private readonly name = crypto.randomUUID();
  private readonly answers = new Map<number, (result: unknown) => void>();
  private socket!: WebSocket;
  private lastId = 0;
  private hasBeenUp = false;
  private isEnded = false;

  constructor(
    private readonly listener: Listener,
    private readonly browserLanguage: Language,
  ) {
    this.connect();
  }

  send(message: FromPage): void {
    if (this.isUp) this.socket.send(JSON.stringify(message));
  }

  /** The answer is undefined if the request failed. */
  request(method: string, params: object): Promise<unknown> {
    if (!this.isUp) return Promise.resolve(undefined);
    const id = ++this.lastId;
    this.send({ type: "request", id, method, params });
    return new Promise((resolve) => this.answers.set(id, resolve));
  }

  async upload(file: File, mostBytes = 500_000_000): Promise<Problem | undefined> {
    const query = new URLSearchParams({ tab: this.name, name: file.name, size: `${file.size}` });
    const response = await fetch(`dropped?${query}`, { method: "POST", body: file.size > mostBytes ? null : file });
    return response.ok ? undefined : response.json();
  }

  /** The text as the bytes of its file. */
  async bytesOf(text: string, manner: Manner): Promise<Blob | Problem> {
    const response = await fetch("download", { method: "POST", body: JSON.stringify({ text, manner }) });
    return response.ok ? response.blob() : response.json();
  }

  end(): void {
    [this.isUp, this.isEnded] = [false, true];
    this.socket.close();
  }

  private connect(): void {
    if (this.isEnded) return;
    const socket = (this.socket = new WebSocket(new URL("socket", location.href).href.replace("http", "ws")));
    const hello: FromPage = {
      type: "hello",
      name: this.name,
      language: this.browserLanguage,
      isReturning: this.hasBeenUp,
    };
    socket.onopen = () => socket.send(JSON.stringify(hello));
    socket.onmessage = ({ data }) => this.hear(JSON.parse(data));
    socket.onclose = () => {
      this.isUp = false;
      this.answers.forEach((resolve) => resolve(undefined));
      this.answers.clear();
      if (this.isEnded) return;
      this.listener.lost();
      setTimeout(() => this.connect(), RETRY_MS);
    };
  }

  private hear(message: FromCommand | { type: "answer"; id: number; result: unknown }): void {
    if (message.type === "answer") {
      this.answers.get(message.id)?.(message.result);
      this.answers.delete(message.id);
    } else if (message.type === "opened") {
      const isReturning = this.hasBeenUp && !this.isUp;
      this.isUp = this.hasBeenUp = true;
      if (isReturning) this.listener.returned(message);
      else this.listener.hear(message);
    } else this.listener.hear(message);
  }
}
