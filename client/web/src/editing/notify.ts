/** A button in a message, which does what the message advises. */
export interface Remedy {
  readonly label: string;
  run(): void;
}

export type Notify = (message: string, remedy?: Remedy) => void;
