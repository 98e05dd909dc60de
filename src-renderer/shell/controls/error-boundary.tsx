import { CircleX } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { describeError } from '../../client/call';
import { Button } from './button';
import { EmptyState } from './feedback';

/** Keeps a fault in one panel from blanking the window. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { message: string | null }> {
  override state = { message: null };

  static getDerivedStateFromError(error: unknown) {
    return { message: describeError(error).message };
  }

  override render() {
    const { message } = this.state;
    if (message === null) return this.props.children;
    return (
      <EmptyState icon={CircleX} title="This part of the window failed" hint={message}>
        <Button onPress={() => location.reload()}>Reload the window</Button>
      </EmptyState>
    );
  }
}
